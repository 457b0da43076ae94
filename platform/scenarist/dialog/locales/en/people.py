"""How a party is told in English."""

from scenarist.dialog.locales.en.numbers import BELOW_100
from scenarist.dialog.locales.en.sentences import BARE
from scenarist.dialog.nlu.lexicon import PeopleWords
from scenarist.dialog.nlu.patterns import compiled, listed, one_of, spelled, word_set

RELATIONS = word_set(
    """
    gf bf hubby wife husband partner spouse girlfriend boyfriend fiance fiancee fiancé fiancée
    mother father mom mum dad son
    daughter brother sister missus sibling cousin aunt uncle niece nephew grandma grandpa grandmother grandfather
    grandson granddaughter friend buddy mate roommate neighbor neighbour colleague coworker boss client relative
    member companion kid child baby toddler infant teen teenager boy girl student
    """
)
GROWN = word_set("adult adults grownup grownups senior seniors man men woman women lady ladies couples")
EVERYONE = one_of(word_set("people person persons guest guests individual individuals other others"))
ONE = one_of(RELATIONS)
SEVERAL = one_of({f"{word}s" for word in RELATIONS} | {"children", "babies", "buddies"})
KIND = r"(?:(?:other|more|additional|little|young|small|best|close|old|family|work|of my|of our) ){0,2}"
OWN = "(?:my|our|his|her|their|the)"
ADULTS = r"\b(?:adults?|grown[ -]?ups?)\b"
PARTIES = spelled(
    {
        1: "alone|solo|by myself|on my own|just me|only me|just myself|only myself|just for me|for myself"
        "|going to be me|just be me|only be me|myself only|for me only|me only|a single person|a single guest",
        2: "a pair|a couple|one couple|a twosome",
        3: "a trio|a threesome",
        4: "a foursome",
    }
)

PEOPLE = PeopleWords(
    term=compiled(
        rf"\b(?:(?P<party>{one_of(PARTIES)})(?=[.!]*$|,? (?:please|thanks|tonight|today|tomorrow|this|on|at|for)\b)"
        rf"|(?P<speaker>me|myself|(?<!, )i(?P<goes_on>(?= \w))?)(?!')"
        rf"|(?:(?<=plus )|(?<=\+ )|(?<=\+)|(?<=me and )|(?<=myself and ))(?P<extra>\d\d?|{BELOW_100})"
        rf"(?: more)?(?={BARE})(?! of)"
        rf"|(?<=and )my date|(?:{OWN} )?(?:(?P<number>\d\d?|{BELOW_100}) {KIND}|(?:{OWN}|an?) {KIND}|(?<=, )|(?<=and ))"
        rf"(?:(?P<pair>(?=couples|parents|grandparents))?"
        rf"(?:(?P<grown>{one_of(GROWN)})|(?P<all>{EVERYONE})|{ONE}|(?(number){SEVERAL}|(?:grand)?parents))(?!'s)"
        rf"|(?P<some>{SEVERAL}|family|team|some \w+|a few \w+)))\b"
    ),
    parties=PARTIES,
    joiner=compiled(r",? ?(?P<adding>and|n\b|plus|with|&|\+)? ?"),
    company=compiled(
        r"\b(?P<speaker>i(?:'m| am|'ll be| will be|'ll| will) (?:(?:coming|come|dining|going) with|with|bringing|bring)"
        r"|i(?:'d like| would like| want) to (?:come|dine|eat|go)\b[^,.]{0,24} with) #",
        r"\b(?:with|bringing|taking) #",
    ),
    subgroups=listed("adult, child, children, kid, infant, senior, student"),
    adults=compiled(ADULTS),
    children=compiled(r"\b(?:child(?:ren)?|kids?)\b"),
    adults_counted=compiled(rf"# {ADULTS}|{ADULTS}(?: is| are|:)? #"),
    children_counted=compiled(r"# (?:of (?:them|us|whom|which) )?(?:are|is an?) (?:kid|child)"),
    age=compiled(
        r"\((?:(?:\d+,? (?:and |& )?)+#|#,? (?:and |& )?\d)",
        r"#(?:,? (?:and |& )?(?:an? )?\d+)*[ -]?(?:years?|yrs?|months?|y/?o)\b",
        r"\b(?:aged?|ages):? (?:\d+,? (?:and |& )?)*#",
        r"(?:\bare|'re) (?:(?:\d+,? (?:and |& )?)+#|#,? (?:and |& )?\d)",
        r"\b(?:son|daughter|she|he|oldest|eldest|youngest|baby)(?: is|'s) #|\bthey(?:'re| are)(?: both)? #",
    ),
    total=compiled(r"# (?:of us|people|persons|guests|(?:in )?total|in all|altogether)|\b(?:total|party|group) of #"),
    with_children=compiled(r"\bfamily of #|#(?: \w+){0,2},? (?:including|incl|counting)\b(?! me\b| myself)"),
)
