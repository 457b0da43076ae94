"""What slots are commonly for, and how an English sentence shows that a value is for one."""

from scenarist.dialog.locales.en.names import is_company
from scenarist.dialog.nlu.lexicon import RoleWords, SlotWords
from scenarist.dialog.nlu.patterns import compiled

VALUE = "(?P<article>(?:the )?)"

RELATIVE = r"\b(?:wife|husband|partner|spouse|mother|father|mom|mum|dad|son|daughter|friend|brother|sister)\b"

ROLES = {
    "own_name": RoleWords(
        label=compiled(r"(?:^|\| )(?:(?:full|your|customer|guest|applicant|contact|booking) )?name(?:$| \|)"),
        cue=compiled(rf"\b(?:i'm|i am|this is|call me|under(?: the name)?) {VALUE}"),
        doubt=compiled(rf"{RELATIVE}|\bnickname"),
    ),
    "recipient": RoleWords(
        label=compiled(r"\b(?:recipient|receiver|payee|beneficiary)\b"),
        cue=compiled(rf"\bto (?:my \w+,? )?{VALUE}"),
    ),
    "employer": RoleWords(
        label=compiled(r"\b(?:employer|workplace|company|organi[sz]ation)\b"),
        cue=compiled(rf"\b(?:work(?:s|ed|ing)?|employed|job|been) (?:at|for|by|with) {VALUE}"),
        doubt=compiled(r"\b(?:city|county|state|town) of\b"),
        is_usual=is_company,
    ),
    "flat": RoleWords(label=compiled(r"\b(?:address (?:line )?2|apartment|suite)\b"), if_none="None"),
    "origin": RoleWords(
        label=compiled(r"\b(?:from|origin|departure|pick ?up)\b"),
        cue=compiled(rf"\b(?:from|leaving|departing|out of) {VALUE}"),
    ),
    "destination": RoleWords(
        label=compiled(r"\b(?:to|destination|arrival|drop ?off)\b"),
        cue=compiled(rf"\b(?:to|visit(?:ing)?|(?:heading|headed|bound) for|arriv\w+ (?:at|in)) {VALUE}"),
    ),
    "town": RoleWords(
        label=compiled(
            r"^(?!.*\b(?:from|to|origin|departure|pick ?up)\b).*\b(?:city|town|location|area|destination)\b"
        ),
        cue=compiled(rf"\b(?:in|near|around) (?!the ){VALUE}"),
    ),
    "venue": RoleWords(
        label=compiled(r"\b(?:restaurant|hotel|venue|store|shop|branch|clinic|theat(?:er|re))(?: name)?(?:$| \|)"),
        cue=compiled(rf"\b(?:at|called|named) {VALUE}"),
    ),
    "birth": RoleWords(
        label=compiled(r"birth|\bdob\b"),
        cue=compiled(r"\bborn\b|birth|\bdob\b"),
        doubt=compiled(r"\b(?:yester|to|mon|tues|wednes|thurs|fri|satur|sun)day"),
    ),
    "age": RoleWords(
        label=compiled(r"\bage\b"),
        cue=compiled(r"\b(?:i'm|im|i am|s?he's|is|turn\w*|aged)(?: just| only)? #|# (?:years?|yrs?)[ -]old"),
    ),
    "incident": RoleWords(
        label=compiled(r"\b(?:accident|incident|injury|loss|theft|damage|onset)\b"),
        cue=compiled(
            r"\b(?:happened|occurred|accident|crash\w*|colli\w+|hit|rear-ended|fell|slipped|hurt|injured|stolen|lost"
            r"|broke\w*|damaged|scratched|dented|flooded|burst)\b.*#"
        ),
    ),
    "income": RoleWords(
        label=compiled(r"\b(?:income|salary|earnings|wages?)\b"),
        cue=compiled(r"\b(?:i make|making|earn\w*|salary|income|paid)\b.{0,20}#"),
        doubt=compiled(RELATIVE, r"\b(?:after tax\w*|take[ -]home|combined|together|hope|hoping|owe|savings)\b"),
    ),
    "tenure": RoleWords(
        label=compiled(r"\b(?:employ\w+|tenure|experience)\b"),
        cue=compiled(r"\b(?:work\w*|employed|been (?:at|with|there))\b.*#"),
        doubt=compiled(r"\b(?:will|soon|contract|previous|last job|quit|left)\b"),
    ),
    "party": RoleWords(
        label=compiled(
            r"\b(?:guests?|people|persons|party|travell?ers|passengers|seats|tickets|attendees|diners|riders|adults)\b"
        ),
        cue=compiled(
            r"# (?:of us|people|persons?|guests?|adults?|ppl|travell?ers?|passengers?|(?:\w+ )?(?:seats?|tickets?)"
            r"|pax)\b",
            r"\b(?:party|group|family) of #|\btable for #|\b(?:we are|we're) #(?! ?\w)",
        ),
        never=compiled(
            r"(?<!including )(?:\d|\b(?:a|one|two|three|four)|#) (?:kids?|child|bab[yi]|infant)",
            r"\b(?:aged?|table|room|at) #",
        ),
        hint=compiled(r"\b(?:for(?: just| only)?|we are|we're|we(?:'ll| will) be) #(?! ?[ap]\.?m)"),
    ),
    "quantity": RoleWords(label=compiled(r"\b(?:quantity|qty)\b")),
    "start": RoleWords(
        label=compiled(r"\b(?:start|check in|from|depart\w*|leaving|pick ?up|outbound)\b"),
        cue=compiled(r"\b(?:from|start\w*|check\w*[ -]in|leav\w+|depart\w*)(?: on| at)? #"),
    ),
    "finish": RoleWords(
        label=compiled(r"\b(?:end|check ?out|until|return\w*|drop ?off)\b"),
        cue=compiled(r"(?:\b(?:until|till|through|to|check\w*[ -]out|return\w*|back)(?: on| at)?|-) ?#"),
    ),
}
PROSE_LABEL = compiled(
    r"\b(?:description|describe|message|comments?|reason|details?|feedback|notes?|issue|problem|requests?|question"
    r"|complaint|symptoms?|summary|instructions?|review|why|what happened|circumstances)\b"
)
NAME_LABEL = compiled(r"\b(?:name|city|title|type|category|code|number|id|country|cuisine|brand|model|product|job)\b")
SLOTS = SlotWords(
    ROLES, PROSE_LABEL, NAME_LABEL, {"date": ("the date",), "time": ("the time",), "money": ("the amount",)}
)
