"""English questions that are no confirmation, and the words of agreement that do not answer them."""

from scenarist.dialog.locales.en.verdicts import NO_WORD, OPENER, YES_WORD
from scenarist.dialog.nlu.lexicon import PolarityWords
from scenarist.dialog.nlu.patterns import compiled

UNDOING = r"\b(?:cancel|delete|remove|erase|unsubscribe|terminate|deactivate|refund|(?:close|end) (?:your|my|the|it))\b"
CHANGE = "(?:change|edit|correct|update|fix|amend|modify)"

POLARITY = PolarityWords(
    yes_word=YES_WORD,
    no_word=NO_WORD,
    plain_yes=compiled(rf"{OPENER}(?:ye+s+|yeah|y[eu]p)\b"),
    undoing=compiled(UNDOING),
    taking_back=compiled(r"\b(?:cancel\w*|undo|reverse)\b"),
    asks_for_changes=compiled(
        rf"\b{CHANGE} (?:any|some)thing\b|\bany (?:changes|corrections|mistakes|errors)\b"
        rf"|\b(?:any|some)thing (?:\w+ ){{0,4}}?(?:wrong|incorrect|to {CHANGE})\b"
        rf"|\byou (?:want|like|need) to (?!update){CHANGE} (?:your|the|these) (?:details|answers|information)\W*$"
    ),
    offers_an_extra=compiled(r"\b(?:add|upgrade|include|extra|also)\b|\b(?:like|want|in) (?:some|any)\b"),
    not_undoing=compiled(rf"(?:\bnot|n't|\bdont)(?: (?:want|wanna|wish|to|you)){{0,3}} {UNDOING}"),
    leaving_as_is=compiled(r"\b(?:keep(?! going)|stay|leave (?:it|that|them)|as (?:it )?is)\b"),
    going_on=compiled(
        r"\b(?:book|reserve|order|renew|continue|carry on|keep going|happy with|all (?:good|set))\b"
        r"|^it'?s (?:good|fine|great)\b"
    ),
    proceeding=compiled(r"\b(?:go ahead|proceed|confirm|submit)\b"),
    approving=compiled(r"\b(?:good|fine|great|perfect|right|(?<!to )correct)\b|^nothing(?: else)?$"),
    dismissing=compiled(r"\bwithout\b"),
)
