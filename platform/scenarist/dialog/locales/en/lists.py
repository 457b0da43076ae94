"""How a list is changed in English."""

from scenarist.dialog.nlu.lexicon import ListWords
from scenarist.dialog.nlu.patterns import compiled, either, one_of

UNITS = "one|two|three|four|five|six|seven|eight|nine"
NUMERAL = either(
    f"(?:twenty|thirty|forty|fifty)(?:[ -](?:{UNITS}))?",
    "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|zero",
    UNITS,
)
COUNTS = {"a": 1, "an": 1, "a single": 1, "a couple": 2, "a pair": 2, "half a dozen": 6, "a dozen": 12, "two dozen": 24}
MEASURE = either(
    "cups?|glass(?:es)?|bottles?|cans?|orders?|portions?|servings?", "pieces?|pcs|slices?|box(?:es)?|bowls?|plates?"
)

LISTS = ListWords(
    quantity=compiled(
        r"(?P<part>(?:(?<!\w)-|\d+[./-])\d+|\b(?:half(?! a dozen)(?: an?)?|a few|several)\b)",
        rf"(?:(?:\bx|[×*]) ?|\b)(?P<number>\d{{1,9}}|{one_of(COUNTS)}"
        rf"|{NUMERAL})(?: ?[x×])?\b(?: {MEASURE}\b)?(?: of\b)?",
    ),
    counts=COUNTS,
    joiner=compiled(r"[,.;+&/]|\b(?:and|plus|but|then|also|with)\b"),
    each=compiled(r"\b(?:each|both|apiece)\b"),
    old_count=compiled(r"\b(?:not|instead of|rather than|from) #(?! ?\n)"),
    keep=compiled(r"\b(?:keep|(?:don'?t|do not) (?:remove|drop|cancel|change))\b"),
    instead=compiled(r"\b(?:instead of|rather than|in place of|not)(?: the| my| #)? ?$"),
    remove=compiled(
        r"\b(?:remove|drop|delete|cancel|scratch|skip|forget|lose|ditch|hold|minus|without|less|fewer|never ?mind)\b",
        r"\b(?:(?:take|leave) (?:off|out|away)|get rid of|(?:don'?t|do not|no longer) (?:want|need))\b",
        r"\bno(?: more)? $",
    ),
    more=compiled(r"\b(?:add|more|another|extra|additional|throw in)\b"),
    change=compiled(
        r"\b(?:make|change|swap|switch|replace|update|set|reduce|increase|should be|in total|meant?|instead)\b"
    ),
    only=compiled(r"\b(?:only|just)\b"),
    want=compiled(r"\b(?:want|like|have|get|give|take|need|order|also)\b"),
    remove_after=compiled(r"^s? ?(?:off|out|away)\b"),
    asking_for=compiled(r"^(?:\w+ )?(?:can|could|may) (?:i|we|you) (?:\w+ )?(?:get|have|order|give|bring|do)\b"),
    swap=compiled(r"^s? (?:to|for|with|into) (?:the )?(?:# )?@"),
    filler=compiled(
        r"\b(?:actually|sorry|oh|wait|too|as well|anymore|after all|off|out|away|of|from|order|list|e?s)\b"
    ),
    everything=compiled(
        r"\b(?:remove|delete|clear|empty) (?:everything|(?:it |them )?all|(?:the|my) "
        r"(?:list|cart|basket|order))\b"
    ),
    done=compiled(
        r"\b(?:that|this)(?:'?s| is| will be|'ll be| would be| should be) (?:all"
        r"|it|everything|enough)\b(?: for (?:now|today|me))?",
        r"\b(?:nothing (?:else|more)|that(?:'ll| will) do|(?:i'?m|i am|we'?re|we are|all) (?:done|finished|set))\b",
    ),
    nothing_else=compiled(
        r"(?:(?:no|nope|ok|okay|yes) )*(?:done|finished|no more|nothing|enough|check ?out|just (?:that|those|these)"
        r"|(?:i'?m|we'?re|all|that'?s) (?:good|fine))(?: (?:thanks|thank you|please))?"
    ),
    next_page=compiled(
        r"(?:(?:can you |could you )?(?:show|see|list|give)(?: me)? |any |are there (?:any )?)?(?:some |the )?"
        r"(?:more|next|others?|rest)(?: (?:options|choices|times|dates|page|ones))?(?: please)?"
    ),
)
