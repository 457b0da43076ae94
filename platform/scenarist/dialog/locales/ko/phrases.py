"""Free text in Korean: a name, a company or an address, without the sentence around it."""

import re
from collections.abc import Iterator
from typing import Literal

from scenarist.dialog.locales.ko.morphemes import abstractness, morphemes
from scenarist.dialog.locales.ko.names import (
    BUSINESS,
    MARKS,
    NOT_NAMES,
    POSSIBLE_NAME,
    RELATIONS,
    SURNAME,
    USUAL_NAME,
    USUAL_SURNAME,
    WELL_KNOWN,
    is_person,
    is_plainly_a_company,
)
from scenarist.dialog.locales.ko.sentences import SENTENCES, ending_in
from scenarist.dialog.nlu.lexicon import Shape, TextValue
from scenarist.dialog.nlu.patterns import compiled, one_of

ANY_NAME = re.compile(r"(?:[가-힣] )?[가-힣]{2,10}(?: [가-힣]{1,10}){0,3}|[A-Za-z][A-Za-z .'-]{1,60}")
CHATTER = compiled(
    r"(?:그건 |그냥 )?(?:비밀|처음|몰라|모름|글쎄|싫어|싫음|됐어|아무거나|아무데나|테스트|바보|멍청이|짜증|대박|헐|뭐"
    r"|왜|응|어|노|안|못|아니|잠깐|잠시|나중에?|이따가?|빨리"
    r"|[화파]이팅|(?:점심|저녁|근무|쉬는) ?시간|학교|학원|교회|(?:우리|저희|제|내)? ?집"
    r"|(?:작은|큰|조그만|좋은|다른|보통)? ?(?:회사|곳|데)"
    r"|도움말?|메뉴|뒤로|이전|어디|거기|여기|저기|누구|그냥|진짜|정말|별로|상담[원사](?: ?연결)?"
    r"|(?:운전|회의|통화|식사|이동|고민|생각|확인) ?중|[하호히흐크헤후]{2,}|[에아어으음흠휴]+)"
)

LEAD_IN = re.compile(
    r"(?:(?:네+|넵|예|응|아+|어|음+|앗|어머나?|아이[고쿠]|아니요?|아뇨|사실은?|그냥|저는|전|나는|난|저|제가|제|내|저희|지금은?|현재는?"
    r"|요즘은?|그리고|일단|그럼|그러니까|안녕하세요|오타|나(?= \S{3}))[ ,.!~]++|저는|[제내]이름은|본명은 ?"
    r"|(?:[가-힣]{1,4} ){0,2}(?:주소|곳|(?:우리|저희)?집)[은는] "
    r"|\S{1,4}는 (?:사람|분)[은이] |\S{1,8}에 있는 ){0,6}"
)
REJECTED = re.compile(r".*(?:아니라|아니고|말고|다가 )[, ]*")
TRAILING = re.compile(r"(?: 진짜| 정말|[\s,!~^;:ㅋㅎㅠㅜ\U0001f300-\U0001faff☺♡♥]|(?<![A-Za-z])\.)+$")
PIECE_BREAK = re.compile(
    r"\n+|(?:(?<=니다)|(?<=죠)|(?<=[^필중 ]요)|(?<=[가-힣]이고)|(?<=[인는건]데))[.,!~]* |(?<=[가-힣]{2})[.!]+ "
    r"|(?<=[\d호])에서 (?=.*[로길동] ?\d)"
)
OPEN_SYLLABLE = ending_in(" ")
REST = r"[가-힣]{0,6}(?: ?(?:있|싶|중|주|드)[가-힣]{0,5})?"
FRAME = compiled(
    rf"(?!^)(?:이?라는 ?(?:회사|곳|데))?(?:에서?|서)? ?(?:\S{{2,5}}로 )?"
    rf"(?:다[니녀닙닌님](?! ?[오올와왔옵])|댕[기겨깁]|일[하해합했]|알바[하해합했]|근무|재직|근속){REST}$",
    rf"(?:에서?)? (?:살[아고]|삽니|거주|운영|하고 있){REST}$",
    rf"(?:으로|(?<!대)로|(?<=\S\S대)로) ?"
    rf"(?:보내|배송|배달|예약|접수|등록|해|할|하겠|부탁|바[꾸꿔꿀]|변경|수정|정정|고[쳐칠]|받"
    rf"|이사|옮[겨겼기길]|가 ?주|갈|가요|와 ?주){REST}$",
    r" (?:이쪽으|여기|이리)로[가-힣 ]{0,10}$",
    rf"(?<=\S\S)(?:한테서?|에게서?| ?님께)(?:요| (?:보[내낼]|부[쳐칠]|이체|송금){REST})?$",
    rf"이?라고 ?(?:합니다|해요?|불러{REST}|하는데요?)$",
    r"(?<=\S)이?라는 ?(?:회사|곳|데)(?:요|예요|이에요|입니다)?$",
    r" ?(?:[입임][니미][^까 ][요만]?|임다|이?[랍옵]니다|이?[에예][요용여유]|이거든요|인[데디]요?|이[구고지]요"
    rf"|(?<!{OPEN_SYLLABLE})이어[요유]|이라(?:고요|니까요|예)|이?랑께요?|이며|에서요?|(?<=[\d호층동])(?:으?로요?|고요?|야|임)|으로요?)$",
    r"(?<=\S) (?:요|이요|맞아요|맞습니다|부탁\w+|주세요|직원|소속)$",
)
# These endings can be the last syllables of a name too (쌍용, 서울우유), so they count only after one that is whole.
WHOLE_THEN_ENDING = re.compile(
    rf"(.*(?:\d(?:[호층동]|번지)?|\S{BUSINESS})|{one_of(WELL_KNOWN)}|{USUAL_NAME.pattern})"
    r"이?(?:[용욤여염유야죠]|(?<!하)다|(?<=\d)요|[구고지여]요|요[오옹]|거든요?|라(?:예|[고구]요|니까요?))"
)
LIVES_AT = re.compile(rf"에 ?(?:살[아고]|삽니|있){REST}$")
AT_A_BUSINESS = re.compile(
    rf"(.{{1,30}}{BUSINESS})에서 (?:\S+ )?(?:치료|진료|입원|수술|구[매입]|받|샀|고쳤|맡겼)[가-힣]*"
)
SHORT_ENDING = compiled(
    rf"(?<!{OPEN_SYLLABLE})이[요용여야고구다]$",
    r"(?<=\S\S)(?<!요기)(?<![풍필중])요$",  # these words have a 요 of their own
    rf"(?<=\S\S{OPEN_SYLLABLE})고요$|(?<=\S\S[사자버오스트드크프])고$",
)
ADDRESS = compiled(
    r"\d(?:[층호동길가번 ,-]|$)|[시도군구동읍면리로길층호실관]$|\S\S[시군구동읍] "
    r"|아파트|빌라|빌딩|타워|오피스텔|맨션|주택|지하|옥탑|문 ?앞"
)
WITH_ENDING = re.compile(f"{SURNAME}[가-힣](?!하다)(?:{OPEN_SYLLABLE}[야고구다]|[가-힣]임|(?!{OPEN_SYLLABLE}).이)")
AFTER_A_RELATION = re.compile(rf"(?:우리 )?(?:[여남]자 ?|[여남])?{one_of(RELATIONS)}(?: 이름)?[은는]? (\S{{3,8}})")
AFTER_A_TOPIC = re.compile(r"(?:[가-힣]{1,8} ){0,2}[가-힣]{1,8}[은는] (\S{2,8} \S{1,8}[시군구읍면로길] .*\d.*)")
"""The topic is no part of the address, and may show that it is another one: 회사는 서울시…."""
UNLIKE_A_NAME = (*"해직다요야네마", *(f"{rank}장" for rank in "사과차부팀실원회"), "대리", "선생", "교수", "기사")
INTRODUCED = re.compile("입니다$|라고 ?[합해불]|랍니다$")
TITLE = re.compile(r"(?<=\S\S)(?: ?(?:님|씨|고객님)요?| 본인| 이름| 명의| 앞)$")
JOB = re.compile(
    r"(?<=\S\S) (?:소속(?: \S{2,5})?|직원|사원|주임|대리|[과차부팀]장|인턴|간호사|교사|개발자"
    r"|디자이너|엔지니어|연구원|정규직|계약직|\d{1,2}년 ?차)$"
)
YES_OR_NAME = re.compile(r"[네예] (?:\S{1,3}과|약국|한?의원|병원|식당|카페|미용실|헤어|부동산|상사|산업|건설|디자인)")
"""What is left without the yes is only a kind of business."""
PLAINLY_ABSTRACT = 0.02
"""What one noun alone needs, since 환불 and 배송 are usual answers."""
MOST_PIECES = 12
"""A message of more sentences than this is no name."""


def find_phrases(text: str, shape: Shape) -> list[TextValue]:
    pieces = PIECE_BREAK.split(re.sub("[,/]", "\n", text) if shape == "person_name" else text)
    pieces = [piece for piece in pieces if piece.strip()]
    if len(pieces) > MOST_PIECES:
        return []
    phrases = [phrase for piece in pieces for phrase in _in_piece(_trimmed(piece), shape)]
    # A noun among several sentences is seldom the answer, and nor is one that leads into a sentence.
    leads_on = len(pieces) > 1 and pieces[0].endswith("이고") and not _is_plain(_trimmed(pieces[-1]))
    if shape == "name" and (leads_on or len(pieces) > len(phrases) + 1):
        phrases = [each._replace(certain=each.certain and is_plainly_a_company(each.text)) for each in phrases]
    if (whole := YES_OR_NAME.match(text)) and [each.text for each in phrases] == [whole[0][2:]]:
        return [TextValue(whole[0], certain=False), TextValue(whole[0][2:], certain=False)]
    return phrases


def is_gibberish(words: str) -> bool:
    return re.fullmatch(r"[ㄱ-ㅣ\s]+|(.)\1{2,}", words) is not None


def _trimmed(piece: str) -> str:
    piece = piece.strip(" ,.:/")
    for opening in (REJECTED, LEAD_IN):
        piece = piece[found.end() :] if (found := opening.match(piece)) else piece
    return TRAILING.sub("", piece)


def _in_piece(piece: str, shape: Shape) -> Iterator[TextValue]:
    unframed = (LIVES_AT.sub("", piece) if shape == "address" else piece).strip()
    if shape == "name" and (place := AT_A_BUSINESS.fullmatch(piece)):
        unframed = place[1]
    if (whole := WHOLE_THEN_ENDING.fullmatch(piece)) and not POSSIBLE_NAME.fullmatch(piece):
        unframed = whole[1]
    unframed = FRAME.sub("", unframed, count=1).strip(" ,") if unframed == piece else unframed
    is_framed = unframed != piece
    core = (unframed if is_framed else SHORT_ENDING.sub("", piece)).strip("\"'“”‘’ ")
    if not core or CHATTER.fullmatch(core) or re.search("[ㄱ-ㅣ]", core):
        return
    if shape == "address" and (told := AFTER_A_TOPIC.fullmatch(core)):
        yield TextValue(told[1], certain=False)
    elif shape == "person_name":
        core = core.replace(" ", "") if re.fullmatch(r"(?:[가-힣] ){1,3}[가-힣]", core) else core
        if (kin := AFTER_A_RELATION.fullmatch(core)) and USUAL_NAME.fullmatch(kin[1][:3]):
            core, piece = kin[1], piece[kin.start(1) :]
        if {core, core.rstrip("은는도임")}.isdisjoint(NOT_NAMES):
            yield from _names(TITLE.sub("", core), piece)
    elif not _is_plain(core) or _only_looks_plain(core, is_framed):
        if re.fullmatch(r"\S{3,}(?<![게타라레네모책])임", core):  # the 임 of 포스코임 is most likely "it is"
            yield from (TextValue(core[:-1], certain=False), TextValue(core, certain=False))
            return
        if shape == "name" and len(core) == 1 and piece == f"{core}이요":  # 콩, or a dog called 콩이
            yield from (TextValue(core, certain=False), TextValue(f"{core}이", certain=False))
            return
        core, form = (core, "noun") if _is_evident(core, shape) else _analysed(core)
        if form != "sentence" or (is_framed and " " not in core):
            is_odd = form != "noun" or (shape == "address" and ADDRESS.search(core) is None)
            if shape == "name" and not is_odd and not is_plainly_a_company(core):
                is_odd = _is_a_topic(JOB.sub("", core))
            yield TextValue(JOB.sub("", core) if shape == "name" else core, certain=not is_odd)


def _is_a_topic(core: str) -> bool:
    """Abstract nouns are a remark sooner than a name: 스트레스 폭발, 여행 계획."""
    parts = morphemes(core)
    if " " not in core and any(each.tag == "ETM" for each in parts):
        return False
    return abstractness(core) > (0 if len(parts) > 1 else PLAINLY_ABSTRACT)


def _is_evident(core: str, shape: Shape) -> bool:
    """By its form alone, so that most answers need no analysis."""
    last = core.split()[-1]
    if shape == "address" or last[0].isdigit():
        return ADDRESS.search(last) is not None and (any(map(str.isdigit, core)) or last.endswith(("대로", "길")))
    return (
        core.isascii()
        or core in WELL_KNOWN
        or (
            core.count(" ") < 2
            and (is_plainly_a_company(last) or core.startswith(MARKS))
            and not last.endswith(("요", "다"))
            and not core.removesuffix(last).endswith(("이 ", "가 ", "은 ", "는 "))
        )
    )


def _analysed(text: str) -> tuple[str, Literal["noun", "phrase", "sentence"]]:
    """Without a last particle. A phrase ends in a noun, but holds more than nouns."""
    parts = morphemes(text)
    while len(parts) > 1 and parts[-1].tag.startswith("JK") and text.endswith(parts[-1].form):
        text = text.removesuffix(parts.pop().form).rstrip()
    tags = [each.tag for each in parts if not each.tag.startswith("S") or each.tag in ("SL", "SN", "SH")]
    if not tags or tags[-1].startswith(("E", "V", "M", "IC", "J", "NP")) or {"EF", "JKS", "JKO"} & {*tags}:
        return text, "sentence"
    inner = ("E", "MAG", "IC", "NP", "NNB", "JX", "JKB", "JKG", "MM") if " " in text else ("EC", "MAG", "NP")
    return text, "phrase" if any(tag.startswith(inner) for tag in tags) else "noun"


def _only_looks_plain(core: str, is_framed: bool) -> bool:
    """A name can be spelled with nothing but particles: 만도, 다나와."""
    return " " not in core and ((is_framed and len(core) > 2) or re.fullmatch("[만도가의와과]..?", core) is not None)


def _is_plain(text: str) -> bool:
    return all(map(SENTENCES.is_plain, text.split()))


def _names(core: str, piece: str) -> Iterator[TextValue]:
    if re.fullmatch(f"{SURNAME}[가-힣]{{2}}이[고구며]", core):
        core = core[:-2]
    elif len(core) == 2 and re.match(f"{re.escape(core)}[^이임예에][요여]", piece) and USUAL_NAME.fullmatch(piece[:3]):
        core = piece[:3]  # 김민지요: the name's last syllable looks like an ending
    elif re.fullmatch(f"{SURNAME}[가-힣]이예요", piece):  # 예요 follows a vowel, so this 이 is the name's own
        core += "이"
    elif re.fullmatch(f"{SURNAME}[가-힣]이[요야고]", piece) and core == piece[:-2]:  # 김민 or 김민이
        yield from (TextValue(core, certain=False), TextValue(core + "이", certain=False))
        return
    elif (WITH_ENDING.fullmatch(core) and not POSSIBLE_NAME.fullmatch(core)) or (
        len(core) > 3 and core.endswith(("은", "는")) and USUAL_NAME.fullmatch(core[:-1])
    ):
        core = core[:-1]
    elif core.endswith(("의", "와", "과")) and not USUAL_NAME.fullmatch(core):
        parts = morphemes(core)
        core = parts[0].form if parts[0].is_name and all(each.tag.startswith("J") for each in parts[1:]) else core
    if re.fullmatch(BUSINESS, core[-2:]) and not USUAL_NAME.fullmatch(core):
        yield TextValue(core, certain=False)
    elif POSSIBLE_NAME.fullmatch(core) and len(name := core.replace(" ", "")) > 2:
        is_usual = USUAL_NAME.fullmatch(name) or INTRODUCED.search(piece) or is_person(name)
        yield TextValue(name, certain=bool(is_usual) and not name.endswith(UNLIKE_A_NAME))
    elif not ANY_NAME.fullmatch(core) or _is_plain(core):
        return
    elif re.fullmatch(f"{USUAL_SURNAME}[가-힣]{{3}}", core) and morphemes(core)[0].is_name and not is_person(core):
        yield TextValue(core, certain=False)  # a given name of three syllables may be any word
    elif core.isascii() or USUAL_NAME.fullmatch(core):
        yield TextValue(core, certain=not core.isascii() or len(piece) - len(core) > 1)
    elif (analysed := _analysed(core))[1] != "sentence" or POSSIBLE_NAME.fullmatch(core) or INTRODUCED.search(piece):
        name = core if analysed[1] == "sentence" else analysed[0]
        name = name[:-1] if len(name) == 3 and name.endswith("이") and is_person(name[:2]) else name  # 민준이
        is_introduced = re.fullmatch(f"{SURNAME}[가-힣]{{2}}", core) and INTRODUCED.search(piece)
        is_sure = is_introduced or (len(name) > 1 and is_person(name) and not name.endswith(UNLIKE_A_NAME))
        yield TextValue(core if is_introduced else name, certain=bool(is_sure))
