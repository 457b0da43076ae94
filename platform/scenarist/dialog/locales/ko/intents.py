"""Korean text to terms: particles and endings go, synonyms become one term, and other nouns their syllable pairs.

Pairs make spacing matter little: "골드카드" and "골드 카드" share most of their terms.
"""

import re
from functools import cache, lru_cache, partial

from scenarist.dialog.locales.ko import intent_words as words
from scenarist.dialog.locales.ko.sentences import TO_SOMEONE
from scenarist.dialog.nlu.encoder import Encoder
from scenarist.dialog.nlu.patterns import one_of, word_set
from scenarist.dialog.nlu.terms import LIGHT, IntentWords, Terms, countries, groups, saying

COUNTRIES = partial(countries, "ko")
VERB_WEIGHT, SYLLABLE_WEIGHT = 0.7, 0.8  # both say less of the topic than a longer noun does

SYNONYMS = {each: line[0] for line in groups(words.SYNONYMS) for each in line}
COMMON = frozenset(words.COMMON.split())
FUSED = {form: line[0] for line in groups(words.FUSED) for form in line[1:]}
WORD = re.compile("[가-힣]{1,40}")
STOP = re.compile(f"{one_of(words.STOP.split())}$|{one_of(words.STOP_STEMS.split())}")
LISTED = re.compile(f"({one_of([*SYNONYMS, *(word for word in COMMON if len(word) > 1)])})")
PREDICATE = re.compile(f"{one_of(words.LIGHT_VERBS.split())}.*|{one_of(words.ENDINGS.split())}$")
PARTICLE = re.compile(f"들?{one_of(words.PARTICLES.split())}$|들$")
TAIL = one_of((words.PARTICLES + words.ENDINGS + words.VERB_TAILS).split())
SUFFIX = re.compile(f"{TAIL}{{1,3}}$|{PREDICATE.pattern}")
SET_ASIDE = re.compile("[가-힣]{1,12} ?(?:말고|아니라|아니고|대신에?)(?= +[가-힣])")
"""The A of "A 말고 B"."""
# Most two-syllable words are nouns ("온도", "휴가"), so only endings that no noun has are cut after one syllable.
SHORT_ENDING = re.compile(
    "(?:[은는을를에줘죠]|[어아나까래게예]요|[습입]니[다까]|[으에][로서]|부터|까지|[었았겠].+|으?려[고면]요?)$"
)
AFTER_VOWEL = "(?:요$|서$|야|줘|주[세시실])"
VERB = re.compile(
    f"(?P<root>.{{0,2}}?)(?:(?P<fused>[려겨혀져쳐와봐워써](?={AFTER_VOWEL})|[렸겼혔졌쳤왔봤웠썼났갔냈]"
    "|[립깁힙집칩옵봅웁씁납갑냅](?=니[다까])|[릴길힐질칠올볼울쓸날갈낼](?=[래게까]요?$)|^[볼쓸갈낼]$)"
    f"|(?<=.)(?:[아어]{AFTER_VOWEL}|[았었]|으?려고|는데|네요|나요|습니[다까]|을[래게까]))"
)
NOUN_AS_VERB = re.compile(f"{one_of(words.LIGHT_VERBS.split())}|인데|이[었네]|입니|있")
WISH = re.compile("고 ?싶[가-힣]*")
ASKS = re.compile(rf"\?|{one_of(words.ASKING.split())}|(?<!로 [할하])(?:게요|겠습)")  # "…로 할게요" only picks
TELLS = re.compile(r"[요다어아야네지데해돼죠워라서고음함]\W*$")
SENDS_MONEY = re.compile(r"(돈|[\d십백천만] ?원)[을만]? ?(?:좀 ?)?(?:보[내낼]|부[치쳐칠])[가-힣]*")
NAMED = re.compile(f"(?P<name>[가-힣]{{2,4}}?)(?:님|씨)?(?:(?P<to>{TO_SOMEONE})도?|[을를])?")
DOES = re.compile("([가-힣]{2})[을를]? ?(?:좀 )?(?:해 ?[줘주]|하고 ?싶|할[래게]|하려)")
PLACE = re.compile(r"\b([가-힣]{2,8}?)(?:으?로|에서?)[도는]?\b")
DECLINES = re.compile(
    r"안 ?할|안 ?하[겠려고]|지 ?(?:마|말아|않을|않겠)|싶지 ?않|필요 ?없|기 ?싫|[은는건] ?됐고|안 ?\w{1,3}[래게]요?\b"
)


def terms(text: str) -> Terms:
    said = WISH.sub("", SET_ASIDE.sub(" ", SENDS_MONEY.sub(r"\1 송금", text))).replace("몇 시", "몇시")
    weights = {term: weight for word in WORD.findall(said) for term, weight in _word_terms(word)}
    if "요금" in weights:  # a price is what "얼마" asks for
        weights.setdefault("얼마", LIGHT)
    if any(name in COUNTRIES() and name != "대한민국" for name in PLACE.findall(text)):
        weights.setdefault("해외", VERB_WEIGHT)
    verb = next((term for noun in DOES.findall(text) if (term := SYNONYMS.get(noun, noun)) in weights), "")
    return Terms(weights, bool(ASKS.search(text)), bool(DECLINES.search(text)), bool(TELLS.search(text)), verb)


@lru_cache(maxsize=8192)
def _word_terms(word: str) -> tuple[tuple[str, float], ...]:
    """Splitting gives the listed words at odd places, and what stands around them at even ones."""
    found: list[tuple[str, float]] = []
    for place, piece in enumerate(LISTED.split(word)):
        if place % 2:
            found.append(_weighed(SYNONYMS.get(piece, piece), 1.0))
        elif piece and not STOP.match(piece) and not (place and SUFFIX.match(piece)):
            found += _unlisted(piece)
    return tuple(found)


def _unlisted(word: str) -> list[tuple[str, float]]:
    if word[0] in words.SHORT_NOUNS and PARTICLE.match(word, 1):
        return [_weighed(word[0], SYLLABLE_WEIGHT)]
    if (verb := VERB.match(word)) and not NOUN_AS_VERB.search(word, 2):
        return [_weighed(verb["root"] + FUSED.get(verb["fused"], ""), VERB_WEIGHT)]
    if ending := SHORT_ENDING.match(word, 1) or PREDICATE.search(word, 2) or PARTICLE.search(word, 2):
        word = word[: ending.start()]
    if len(word) == 1:
        return [_weighed(word, SYLLABLE_WEIGHT)]
    return [(word[at : at + 2], (len(word) - 1) ** -0.5) for at in range(len(word) - 1)]


def _weighed(term: str, weight: float) -> tuple[str, float]:
    return term, LIGHT if term in COMMON else weight


def name_in(word: str, before: str) -> str:
    """Without its title and particle. Only those of an object or a receiver may follow it."""
    from scenarist.dialog.locales.ko.names import POSSIBLE_NAME, USUAL_NAME, is_person

    found = NAMED.fullmatch(word)
    if not found:
        return ""
    name, is_receiver = found["name"], bool(found["to"])
    is_name = USUAL_NAME.fullmatch(name) or ((is_receiver or POSSIBLE_NAME.fullmatch(name)) and is_person(name))
    return name if is_name else ""


def personal(text: str) -> set[str]:
    """The words that hold a proper noun, or begin like a person's name."""
    from scenarist.dialog.locales.ko.morphemes import morphemes
    from scenarist.dialog.locales.ko.names import USUAL_NAME

    words = re.findall(r"\w+", text)
    return {word for word in words if USUAL_NAME.match(word) or any(each.is_name for each in morphemes(word))}


@cache
def encoder() -> Encoder:
    from scenarist.dialog.locales.ko.intent_encoder import MorphemeEncoder

    return MorphemeEncoder()


INTENT_WORDS = IntentWords(
    terms,
    actions=word_set(words.ACTIONS),
    questions={"어디", "언제", "왜", "얼마"},
    showing={"확인"},
    undoing={"취소", "삭제"},
    akin=[{SYNONYMS.get(each, each) for each in line} for line in groups(words.AKIN)],
    changing={"변경"},
    mishaps={"분실", "고장"},
    trouble=word_set(words.TROUBLE),
    answers={"아니"},
    joins=re.compile(
        r"[.!?;]+ |\n|, |(?<= )(?=그리고|그 ?다음|그런 다음|또 )|"
        r"(?<=[가-힣][고랑])(?<!말고)(?<!아니고) (?![싶있계])|"
        r"(?:(?<=[^필중주수 ]요)|(?<=니다)|(?<=[는한인은]데)) "
    ),
    encoder=encoder,
    neither=saying(r"^(?:아니[요오]? )?(?:(?:둘|셋|전부)? ?다 ?(?:아[니닙냐녜]|틀)|없|다른 ?(?:거|것|질문))\w*$"),
    wants_the_menu=saying(r"^(?:도움말|메뉴|처음으로|도와 ?[줘주])\w*$|^(?:뭐|뭘|무엇을) ?(?:할|도와줄) ?수 ?있\w*$"),
    comes_first=saying(r"먼저|우선|그 ?전에|부터 "),
    replaces=saying(r"(?:그거|이거|그건|그게) ?(?:말고|아니라|아니고)|대신|[은는건] ?됐고"),
    adds=saying(r"^(?:그리고|그 ?다음|그런 다음|또 )|(?:한테|에게|께)도\b"),
    reports=saying(r"(?<!싶)(?<!려고 )(?<!려 )[했었았였겼냈샀](?:는데요?|고|구요|어요|습니다|거든요)$"),
    takes_back=saying(r"^(?:아 )?(?:아니|아뇨|잠깐)|말고|대신"),
    completed=lambda part, verb: f"{part} {verb}",
    asks_who=saying("누구|어느 분"),
    stand_ins={"money": "돈", "person_name": "친구"},
    name_in=name_in,
    is_a_place=lambda name: name in COUNTRIES(),
    personal=personal,
)
