"""How people speak in English of the ends of a stay or a rental."""

from scenarist.dialog.nlu.lexicon import PeriodWords
from scenarist.dialog.nlu.patterns import compiled

PRONOUN = "(?:it|them|her|him|us)"
THING = rf"(?:{PRONOUN}|(?:the|my|our) \w+)"

PERIODS = PeriodWords(
    events={
        "arrive": compiled(r"\b(?:arriv\w+|(?:check|mov)\w*[ -]?in|get(?:ting)? (?:there|in)|in(?= on\b))\b"),
        "leave": compiled(
            rf"\b(?:leav\w+\b(?! {PRONOUN}\b)|depart(?:s|ing|ure)?|outbound)\b",
            r"\b(?:(?:check|mov|fly)\w*[ -]?out|out(?= on\b))\b",
        ),
        "pick_up": compiled(rf"\b(?:pick\w*(?: {THING})?[ -]?up|collect\w*)\b"),
        "drop_off": compiled(rf"\b(?:drop\w*(?: {THING})?[ -]?off|leav\w+(?= (?:her|him|them)\b))\b"),
        "return": compiled(r"\b(?:return\w*|inbound|back)\b"),
        "first": compiled(r"\bfirst (?:day|night)\b"),
        "last": compiled(r"\blast day\b"),
    },
    nights=compiled("night"),
    until=compiled(r"\b(?:until|till|til|through|thru) #"),
    extension=compiled(
        r"\b(?:more|another) \w+#|#(?: more| extra| longer)|\b(?:add|adding|extra|extend\w*(?: \w+){0,2} by) [^#]*#",
        r"(?P<shorter># (?:less|fewer|shorter)|\b(?:shorten|cut|reduce)(?: \w+){0,2} by [^#]*#)",
    ),
    from_start=compiled(r"\b(?:the )?(?:(?P<same>same day)|(?:next|following) (?:day|morning)|(?:day|morning) after$)"),
)
