"""Free text in Korean: a name, a company or an address, without the sentence around it."""

import re
from collections.abc import Iterator

from scenarist.dialog.language.ko.sentences import SENTENCES, ending_in
from scenarist.dialog.language.lexicon import Phrase, Shape
from scenarist.dialog.language.patterns import compiled, either

SURNAME = either(
    "남궁|황보|제갈|선우|독고|사공|서문|동방",
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉사부가복태목형피두감음빈동온호범좌팽승간상갈단견당화창리림]",
)
GIVEN_SYLLABLES = (
    "가각간갑강건걸겸경계고곤관광교구국군권귀규균근금기길꽃나난남내노녀누늘님다단달담대덕도돈동두득라란람랑래량려련렬령례로록롱룡루류륜률름리린림립"
    "마만명모목묘무묵문미민바박배백범별병보복봄봉부분비빈빛사산삼상새샘서석선설섭성세소솔솜송수숙순술슬승시식신실심아안애야양어언얼엄업여연열엽영"
    "예오옥온완왕요용우욱운울웅원월위유윤율은을음의이익인일임자잔장재전점정제조종주준중지진찬창채천철청초총추춘충치칠탁태택판평표풍필하학한해행향"
    "헌혁현협형혜호홍화환활황회효후훈훤휘흠흥희힘"
)
USUAL_NAME = re.compile(f"{SURNAME} ?[{GIVEN_SYLLABLES}]{{1,2}}")
ANY_NAME = re.compile(r"[가-힣]{2,10}(?: [가-힣]{1,10}){0,3}|[A-Za-z][A-Za-z .'-]{1,60}")
NOT_NAMES = frozenset(
    ["이름", "성함", "성명", "본인", "고객", "손님", "신청자", "사용자", "남자", "여자", "남성", "여성", "한국인", "외국인", "공무원", "주부", "학생", "대학생", "신입", "사원", "사장", "사장님", "선생님", "상담원", "상담사", "기사", "오늘", "내일", "어제", "지금", "나중", "이제", "정말", "진짜", "조금", "하이", "안내", "문의", "도움", "도우미", "신용", "연회비", "모두", "전화", "주소", "소리", "하나", "우리", "이상", "사실", "정보", "명의", "진행", "고민", "노노"]
)
CHATTER = compiled(
    r"(?:그건 |그냥 )?(?:비밀|처음|몰라|모름|글쎄|싫어|싫음|됐어|아무거나|아무데나|테스트|바보|멍청이|짜증|대박|헐|뭐|왜|응|어|노|아니|잠깐|잠시|나중에?|이따가?|빨리"
    r"|도움말?|메뉴|뒤로|이전|어디|거기|여기|저기|누구|그냥|진짜|정말|별로|상담[원사](?: ?연결)?|(?:운전|회의|통화|식사|이동|고민|생각|확인) ?중|[하호히흐크헤후]{2,}|[에아어으음흠휴]+)"
)

LEAD_IN = re.compile(
    r"(?:(?:네+|넵|예|응|아+|어|음+|앗|아니요?|아뇨|사실은?|그냥|저는|전|나는|난|저|제가|제|내|저희|지금은?|현재는?|요즘은?|그리고|일단|그럼|안녕하세요)[ ,.!~]+|저는)*"
)
REJECTED = re.compile(r".*(?:아니라|아니고|말고)[, ]*")
TRAILING = re.compile(r"(?:[\s,!~^;:ㅋㅎㅠㅜ\U0001f300-\U0001faff☺♡♥]|(?<![A-Za-z])\.)+$")
PIECE_BREAK = re.compile(r"\n+|(?:(?<=니다)|(?<=[^필중 ]요)|(?<=[가-힣]이고)|(?<=인데))[.,!~]* |(?<=[가-힣]{2})[.!]+ ")
REST = r"[가-힣]{0,6}(?: ?(?:있|싶|중|주|드)[가-힣]{0,5})?"
FRAME = compiled(
    rf"(?:이?라는 ?(?:회사|곳|데))?(?:에서?|서)? ?(?:\S{{2,5}}로 )?(?:다[니녀닙닌]|일[하해합했]|근무|재직|근속){REST}$",
    rf"(?:에서?)? (?:살[아고]|삽니|거주|운영|하고 있){REST}$|에 ?(?:살[아고]|삽니|있){REST}$",
    rf"(?:으로|(?<!대)로|(?<=\S\S대)로) ?(?:보내|배송|배달|해|할|하겠|부탁|바[꾸꿔꿀]|변경|수정|정정|받|가 ?주|갈|가요|와 ?주){REST}$",
    rf"이?라고 ?(?:합니다|해요?|불러{REST}|하는데요?)$",
    r" ?(?:입니[다당]|임니다|이[에예][요용]|[예에][요용]|이거든요|인데요?|이구요|이고요|이라고요|이라니까요|이며|에서요?|(?<=[\d호층동])(?:으?로요?|고요?|야|임)|으로요?)$",
    r"(?<=\S) (?:요|이요|맞아요|맞습니다|부탁\w+|주세요|직원|소속)$",
)
OPEN_SYLLABLE = ending_in(" ")
SHORT_ENDING = re.compile(rf"(?<!{OPEN_SYLLABLE})이(?:[요용여야고]|구)$|(?<=\S\S)요$|(?<=\S\S{OPEN_SYLLABLE})고요$")
VERB = compiled(
    rf"{ending_in('ㅆ', 'ㅄ', 'ㅀ', 'ㄶ')}|{ending_in('ㄹ')} ?(?:[게께래까]|거|걸)요?$|{ending_in('ㅂ')}니[다까]$|싶[어다은]|좋[아다네]|같[아은다네]|맞[아죠다]",
    r"(?:세요|[네군래게죠]요|[는은한인]데요?|거든요?|잖아요?|니까요?|죠|[해돼줘봐와워]요|[돼줘봐]|[아어]서요?|[하되]나요?|[하한된는]다|[하되]네|하자|냐|귀찮\w*)$",
    r"(?:몰라|바빠|아파|고파|졸려|추워|더워|어려워|힘들어|힘들다|짜증나|화나|궁금해|뭐해|사랑해|심심해|피곤해|이상해|복잡해|미안해|안 ?해|못 ?해|안 ?나|모르\w+|먹\w+요|놀아|쉬어|쉬고)요?$",
    r"(?:^| )(?:안|못|너무|왜|좀|빨리|내가|제가|너|당신|이거|그거|그건|이건|내일|나중에|이따가?) ",
    r"\w\w[은는이가을를] (?:\S+ )*\S+요$",
)
ADDRESS = compiled(r"\d|[시도군구동읍면리로길층호실관](?: |$)|아파트|빌라|빌딩|타워|오피스텔|맨션|주택|지하|옥탑|문 ?앞")
TITLE = re.compile(r"(?<=\S\S) ?(?:님|씨|고객님)$")


def find_phrases(text: str, shape: Shape) -> list[Phrase]:
    pieces = PIECE_BREAK.split(text.replace(",", "\n") if shape == "person_name" else text)
    return [phrase for piece in pieces for phrase in _in_piece(piece, shape)]


def _in_piece(piece: str, shape: Shape) -> Iterator[Phrase]:
    piece = TRAILING.sub("", piece.strip(" ,.:")[:400])
    piece = piece[rejected.end() :] if (rejected := REJECTED.match(piece)) else piece
    piece = piece[lead_in.end() :] if (lead_in := LEAD_IN.match(piece)) else piece
    unframed = FRAME.sub("", piece, count=1).strip(" ,")
    core = (SHORT_ENDING.sub("", piece) if unframed == piece else unframed).strip("\"'“”‘’ ")
    if not core or CHATTER.fullmatch(core) or re.search("[ㄱ-ㅣ]", core) or VERB.search(unframed) or VERB.search(core):
        return
    if shape == "person_name":
        yield from _names(TITLE.sub("", core), piece)
    elif not all(map(SENTENCES.is_plain, core.split())) or (len(core) > 2 and unframed != piece and " " not in core):
        yield Phrase(core, certain=shape != "address" or ADDRESS.search(core) is not None)


def _names(core: str, piece: str) -> Iterator[Phrase]:
    if core in NOT_NAMES:
        return
    if re.fullmatch(f"{SURNAME}[가-힣]이예요", piece):  # 예요 follows a vowel, so this 이 is the name's own
        core += "이"
    elif re.fullmatch(f"{SURNAME}[가-힣]이(?:요|야|고)", piece) and core + "이" == piece[:-1]:
        yield from (Phrase(core, certain=False), Phrase(core + "이", certain=False))
        return
    elif re.fullmatch(rf"{SURNAME}[가-힣]{OPEN_SYLLABLE}[야고구]|{SURNAME}[가-힣]{{2}}[임이]", core) and not USUAL_NAME.fullmatch(core):
        core = core[:-1]
    if USUAL_NAME.fullmatch(core) and (len(core) > 2 or not SENTENCES.is_plain(core)):
        yield Phrase(core, certain=len(core) > 2 or core != piece)
    elif ANY_NAME.fullmatch(core) and not all(map(SENTENCES.is_plain, core.split())):
        has_shape = core.isascii() or re.fullmatch(f"{SURNAME}[가-힣]{{2}}", core)
        yield Phrase(core, certain=bool(has_shape and core != piece))
