"""English text to terms: phrases and synonyms become one term, and other words their stem."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import dropwhile

from scenarist.dialog.locales.en import intent_words as words
from scenarist.dialog.nlu.terms import LIGHT, IntentWords, Terms, countries, groups, saying

COUNTRIES = partial(countries, "en")
ASIDE = 0.6
"""The weight of a topic that is only implied, or only gives the circumstances: "at the airport"."""
NUMBER = "#"
WORD = re.compile(r"[^\W\d_]+|\d[\d,.]*|[$£€]")
NOT = re.compile(
    r"\b(?:can['’]?t|cannot|unable|won['’]?t|(?:do|does|did|is|was|were|are|has|have|would|could)n['’]?t)\b"
)
WISH = re.compile(r"(?:['’]d|\bwould) love\b")
CLITIC = re.compile(r"['’](?:s|d|m|ll|ve|re)\b")
DECLINES = re.compile(
    r"(?:\bnot|n['’]?t) (?:want|need|wish|looking|trying|asking|interested)\b|\bno need\b"
    r"|^(?:(?:please|ok|okay|no|actually|wait|then|so|well)\W+){0,3}"
    r"(?:do not|don['’]?t)\b(?! (?:know|see|have|understand|recogni))|^not (?:an?|the|my|that)\b"
)
QUESTION = re.compile(r"\?|^(?:is|are|am|was|were|has|have|did|will|may) (?:there|i|you|we|it|my|the|\w+s)\b")
SET_ASIDE = re.compile(
    r"(?:, not|\binstead of|\brather than) (?:an? |the |my )?\w+(?=[.!?]*$)|^not (?:an? |the |my )?\w+,"
)
"""The A of "B, not A"."""
NOT_AN_OBJECT = re.compile(r"\b(?:at|by|in|on|with|from|via|near|about|hi|hello|hey|dear|thanks)(?: the| my)? $")
TELLS = re.compile(r"^\d|\b(?:i|we|you|he|she|it|they|that|this|is|are|was|were|has|have|had|\w{2,}[^e]ed)\b|['’]s\b")
TAKES_OFF = re.compile(
    r"\b(?:(?:take|strike|cross)(?=(?: \S+){1,3} off (?:of )?(?:my|the)\b)"
    r"|drop(?=(?: \S+){1,3} from my\b))"
)
ADDRESS = re.compile(
    r"\b(?:to|at|is) (\d{1,5}[a-z]?,? (?:\w+ ){1,3}"
    r"(?:street|st|road|rd|avenue|ave|lane|drive|way|boulevard|blvd|place|square|court|close)\b.{0,60})$",
    re.IGNORECASE,
)
STOPS = re.compile(r"(?<!bus )\bstop(?= (?:the|this|that|my)\b)")
PUTS_IN = re.compile(r"\bput(?=(?: \S+){1,3} (?:in|into|on) my\b)")
REWORDED = {WISH: " want", TAKES_OFF: "remove", PUTS_IN: "add", STOPS: "cancel", NOT: "not", CLITIC: ""}
VERB = re.compile(
    r"(?:^|\b(?:please|to|(?:can|could|do) (?:i|you|we)|and|then|also) )(\w+) (?:my|our|an?|the|this|that) \w"
)
PLACE = re.compile(r"\b(?:to|from|in) (?:the )?(?=(\w+)( \w+)?)")
JOINER = re.compile(r"^(?:(?:and|then|also|plus|afterwards|after that|i mean|no|sorry|actually) )+", re.IGNORECASE)
SUFFIXES = ("ations", "ation", "ments", "ment", "ingly", "ings", "ing", "edly", "ied", "ies", "ed", "ly", "es", "s")


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    if word in ("checking", "savings"):  # nouns, and far from the verbs that they come from
        return word
    for suffix in SUFFIXES:
        root = word.removesuffix(suffix)
        if root != word and len(root) >= 3 and not word.endswith(("ss", "us", "ply", "eed")):
            word = root + "y" if suffix in ("ied", "ies") else root
            break
    if len(word) > 3 and word[-1] == word[-2]:
        return word[:-1]
    return word.removesuffix("e") if len(word) > 4 or word.endswith(("se", "ve", "ke", "ue")) else word


def _stems(listed: str) -> set[str]:
    return set(map(stem, listed.split()))


IRREGULAR = {form: line[0] for line in groups(words.IRREGULAR) for form in line[1:]}
STOP = frozenset(words.STOP.split())
ASKING = frozenset(words.ASKING.split())
NUMBERS = frozenset(words.NUMBERS.split())
COMMON = _stems(words.COMMON)
SYNONYMS = {tuple(map(stem, each.split())): stem(line[0]) for line in groups(words.SYNONYMS) for each in line}
IMPLYING = [(stem(each), stem(line[0])) for line in groups(words.IMPLIED) for each in line[1:]]
IMPLIED = {term: [other for each, other in IMPLYING if each == term] for term, _ in IMPLYING}
LEAD_IN = frozenset(words.LEAD_IN.split())
ORDERS = frozenset(words.ORDERS.split())
ASIDES = frozenset(words.ASIDES.split())
ACTIONS = _stems(words.ACTIONS)


def terms(text: str) -> Terms:
    declines, tells = DECLINES.search(text) is not None, TELLS.search(text) is not None
    for pattern, word in REWORDED.items():
        text = pattern.sub(word, text)
    found = WORD.findall(SET_ASIDE.sub(" ", text))
    weights: dict[str, float] = {}
    weight, has_topic = 1.0, False
    for word, term in _phrases(found):
        if word[0].isdigit() or word in NUMBERS:
            weights[NUMBER] = LIGHT
        elif word in ASIDES and has_topic:
            weight = ASIDE
        elif word not in STOP and (len(word) > 1 or not word.isalpha()):
            weights[term] = LIGHT if term in COMMON else max(weight, weights.get(term, 0))
            has_topic = has_topic or (term not in COMMON and term not in ACTIONS)
            for other in IMPLIED.get(term, ()):
                weights.setdefault(other, LIGHT if other in COMMON else ASIDE)
    if any(_is_a_country(first) or _is_a_country(first + second) for first, second in PLACE.findall(text)):
        weights.setdefault("abroad", ASIDE)
    asks = QUESTION.search(text) is not None or not ASKING.isdisjoint(found) or _is_an_order(found)
    verb = next((term for word in VERB.findall(text) for _, term in _phrases([word]) if term in weights), "")
    return Terms(weights, asks, declines, tells, verb)


def _is_a_country(name: str) -> bool:
    """Not if it is also a usual name, as Jordan is."""
    if (name := name.lower()) not in COUNTRIES():
        return False
    from scenarist.dialog.locales.en.names import USUAL_NAMES

    return name not in USUAL_NAMES


def _is_an_order(found: list[str]) -> bool:
    """It opens with a verb in its plain form, or says what the user has to do."""
    opening = list(dropwhile(LEAD_IN.__contains__, found))[:4]
    if not opening or opening[0].endswith(("ed", "ing", "s")):
        return False
    return next(_phrases(opening))[1] in ACTIONS or opening[0] in ORDERS


def _phrases(found: list[str]) -> Iterator[tuple[str, str]]:
    """Each word or listed phrase, with its term."""
    stems, at = [stem(word) for word in found], 0
    while at < len(found):
        end = at + next((n for n in (3, 2) if at + n <= len(stems) and tuple(stems[at : at + n]) in SYNONYMS), 1)
        yield " ".join(found[at:end]), SYNONYMS.get(tuple(stems[at:end]), stems[at])
        at = end


def name_in(word: str, before: str) -> str:
    """After most prepositions it is a place or a companion, which only a slot's own cue may take."""
    from scenarist.dialog.locales.en.names import ALSO_WORDS, USUAL_NAMES, is_everyday, is_person

    if not word.isalpha() or len(word) < 2 or word.lower() in STOP or NOT_AN_OBJECT.search(before):
        return ""
    is_usual = word.lower() in USUAL_NAMES - ALSO_WORDS
    is_capitalised = bool(before.strip()) and word.istitle()
    return word if is_usual or is_capitalised or (not is_everyday(word.lower()) and is_person(word)) else ""


def personal(text: str) -> set[str]:
    """Usual names, words that the dictionary lacks, and those with a capital inside a sentence."""
    from scenarist.dialog.locales.en.names import USUAL_NAMES, is_everyday

    words = {word for word in re.findall(r"\w+", text) if word.lower() in USUAL_NAMES or not is_everyday(word.lower())}
    return words | set(re.findall(r"(?<=[\w,] )[A-Z]\w+", text))


INTENT_WORDS = IntentWords(
    terms,
    actions=ACTIONS,
    questions=_stems("where when who why amount"),
    showing=_stems("show list see check"),
    undoing=_stems("cancel delete"),
    akin=[_stems(line) for line in words.AKIN.strip().splitlines()],
    changing=_stems("change"),
    mishaps=_stems("lose broken"),
    trouble=_stems(words.TROUBLE),
    answers={"yes"},
    joins=re.compile(
        r"(?:[.!?;]+ |\n|, | & |\b(?=(?:and|then|also|but|plus|afterwards|after that|so|before) )"
        r"|(?<=\w )(?=I (?:want|need) to ))",
        re.I,
    ),
    neither=saying(r"^(?:no )?(?:(?:neither|none)(?: one| of (?:them|these|those|the above))?|something else)$"),
    wants_the_menu=saying(
        r"^(?:main )?(?:help|menu|options)(?: me)?(?: please)?$"
        r"|what (?:else )?(?:can|do) (?:you|i) (?:do|help|ask)(?: \w+){0,2}$"
    ),
    comes_first=saying(r"\b(?:first|before that)\b(?<!the first)(?<!my first)"),
    replaces=saying(r"\binstead\b|\bi meant\b|\bi d rather\b|^(?:\w+ ){0,2}(?:forget|scrap|scratch|never ?mind)\b"),
    adds=saying(r"^(?:\w+ )?(?:then|also|afterwards|after that)\b|\banother\b|\b(?:too|as well)$"),
    takes_back=saying(r"^(?:\w+ )?(?:no|sorry|wait|oops|actually)\b|\b(?:i meant?|make (?:it|that)|instead|rather)\b"),
    reports=saying(
        r"^(?:\w+ )?(?:i|we) (?:(?:ve|have|had|already|just|recently) )*"
        r"(?!wanted|wished|wondered|hoped|tried|planned|decided)(?:\w+[^e]ed|made|sent|paid|bought)\b"
        r"|^(?:\w+ )?(?:i m|im|i am|we re|we are) (?:already |still )?an? "
    ),
    completed=lambda part, verb: f"{verb} {JOINER.sub('', part)}",
    asks_who=saying(r"\bwhom?\b"),
    implied=IMPLIED,
    stand_ins={"money": "money", "person_name": "someone"},
    name_in=name_in,
    is_a_place=_is_a_country,
    address=ADDRESS,
    personal=personal,
    known=COMMON | {part for phrase in SYNONYMS for part in phrase},
)
