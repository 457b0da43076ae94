"""What slots are commonly for, and how a Korean sentence shows that a value is for one."""

import re

from scenarist.dialog.locales.ko.morphemes import is_of_kind
from scenarist.dialog.locales.ko.names import BUSINESS, RELATIONS, WELL_KNOWN, is_company
from scenarist.dialog.locales.ko.sentences import TO_SOMEONE
from scenarist.dialog.nlu.lexicon import RoleWords, SlotWords
from scenarist.dialog.nlu.patterns import compiled, each, either, listed, one_of

WORD = r"[^\s,.]{1,30}"
REGION = "(?:서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충[북남청]|전[북남라]|경[북남상]|제주)"
AFTER_A_PART = "(?:이?[고구]요?|이?요|입니다|이에요|예요)?(?![가-힣])"

# A first word of a company's name: one that names a company itself, or a bare noun before a kind of business.
OF_A_COMPANY = either(
    rf"\(주\)|[a-z]+|[가-힣a-z]{{0,12}}{BUSINESS}|{one_of(WELL_KNOWN)}",
    "[가-힣]{2,12}(?<![은는이가을를도에엔서로고구요다데만째터까지의한된던면며게히랑])"
    f"(?= (?:{BUSINESS}|[가-힣]{{1,4}}(?:사무소|법인|점)))",
)
RELATIVES = tuple(f" {who}" for who in RELATIONS)
"""The space keeps each to the start of a word: there is a 동생 in 홍길동생일."""
OF_A_RELATIVE = tuple(f"{who}{particle} " for who in RELATIVES for particle in ("", *"은는이가의"))

ROLES = {
    "own_name": RoleWords(
        names=listed("이름, 성함, 성명"),
        heads=[
            f"{who}{what}" for who in ("신청자", "고객", "예약자", "본인") for what in ("명", " 이름", " 성함", " 성명")
        ],
        cue=compiled(
            r"(?<![^\s,.])(?:저는 ?)?(?P<value>[가-힣]{3,4}?"
            r"(?:입니다|이?라고 ?(?:합니다|해요)|이고|이에요|예요|인데요?|(?<=저는 ...)고))"
        ),
        doubt=OF_A_RELATIVE + listed("별명, 닉네임, 가명, 개명"),
        parts=each(
            f"(?<![가-힣])성은 ?(?P<value>[가-힣]{{1,2}}?)(?: ?[씨가])?{AFTER_A_PART}",
            f"이름은 ?(?P<value>[가-힣]{{1,2}}?){AFTER_A_PART}",
        ),
        between_parts="",
    ),
    "recipient": RoleWords(
        words=listed("받는분, 받는사람, 받으실분, 받으시는분, 수취인, 수령인, 수신인"),
        cue=compiled(rf"(?<![^\s,.])(?P<value>[가-힣]{{2,4}}?)(?: ?[님씨])?{TO_SOMEONE}(?![가-힣]{{2}})(?!서)"),
    ),
    "employer": RoleWords(
        words=listed("직장, 회사, 근무처, 근무지, 소속"),
        cue=compiled(
            rf"(?<![^\s,.])(?P<value>(?:{OF_A_COMPANY} ){{0,2}}{WORD}?)(?:이?라는 (?:회사|곳))?"
            rf"(?:(?:에서|서(?= \d))(?= ?(?:[^\s,]+ ){{0,3}}?[^\s,]{{0,6}}(?:일[했하해한합]|근무|재직|다[녔니녀닌닙]))"
            rf"|(?<![\d째간고])(?<!\d[년달])(?<!개월)(?<!정도)(?<! 반)에?(?= (?:\d\S* ){{0,2}}(?:다[녔니녀닌닙]|재직)))"
            r"(?! ?\S{1,4}다가 | 다녀 ?[오올와왔옵])"
        ),
        doubt=OF_A_RELATIVE,
        is_usual=is_company,
    ),
    "street_address": RoleWords(
        words=listed("주소, 배송지"),
        cue=compiled(
            rf"(?<![가-힣])(?P<value>{REGION}[가-힣]{{0,5}} "
            rf"(?:[가-힣]{{1,6}}[시군구읍면] ){{1,3}}[가-힣\d]{{1,12}}[로길동리가] ?\d[^\n]*)"
        ),
    ),
    "flat": RoleWords(
        words=("상세주소",),
        cue=compiled(
            r"[로길동리가] ?\d[\d-]{0,8}(?:번지)?(?:이?[고구]요?)?,? "
            r"(?P<value>(?:[^\s,]{1,20} ){0,2}?[^\s,]{0,20}?\d ?[동층호](?: ?\d{1,5} ?[층호]){0,2})(?![\d선점])"
        ),
        if_none="없음",
    ),
    "origin": RoleWords(
        words=("출발",),
        cue=compiled(rf"(?<![^\s,.])(?P<value>{WORD}?)(?:에서|부터)(?= ?(?:출발|{WORD}(?:까지|로|행| 가)))"),
        doubt=listed("로 가, 로 갈, 로 갑, 로 이사"),
    ),
    "destination": RoleWords(
        words=listed("도착, 목적지, 행선지"),
        cue=compiled(
            rf"(?<![^\s,.])(?P<value>{WORD}?)(?:까지|행(?![가-힣])|(?:으?로|에)?(?= (?:가[요는고려]|갈|갑니|도착)))"
        ),
    ),
    "birth": RoleWords(
        heads=listed("생년월일, 생년, 생일, 출생"),
        cue=compiled("# ?생|태어|출생|생일|생년"),
        doubt=RELATIVES + listed("어제, 오늘, 그제, 그저께, 요일"),
    ),
    "age": RoleWords(
        words=listed("나이, 연령"),
        cue=compiled("# ?(?:살|세(?![트전후]))", "나이.*#"),
        doubt=OF_A_RELATIVE,
    ),
    "past_event": RoleWords(
        heads=listed("사고, 발생, 분실, 도난, 피해, 발병, 진단"),
        cue=compiled(
            "#.*(?:사고|다[쳤치쳐]|넘어[졌져지]|미끄러|부딪|부러[졌져]|잃어|분실|도난|[깨터]졌|발생|긁[혔었])"
        ),
    ),
    "income": RoleWords(
        words=listed("소득, 연봉, 수입, 급여, 월급"),
        cue=compiled(r"#.{0,8}(?:벌[어고었]|법니|버는)|(?:[1일] ?년에|연간|연봉|월급|소득|수입|급여|세전).{0,8}#"),
        doubt=RELATIVES
        + listed("""
            세후, 실수령, 세금 떼, 세금떼, 세금 빼, 세금빼, 씩, 합산, 합치, 합쳐, 부부, 목표, 희망, 매출, 용돈, 대출,
            재산, 적금, 예금, 예정, 작년엔, 작년에는
            """),
    ),
    "tenure": RoleWords(
        words=listed("근무, 재직, 근속, 경력"),
        cue=compiled(r"#.{0,10}(?:일[했하해]|근무|재직|다[녔니녀]|입사)|(?:입사|근무|재직|다닌|일한).{0,8}#"),
        doubt=(
            *(f"{word} " for word in listed("곧, 이면, 으면, 나면, 되면, 뒤에, 후에")),
            *listed("계약, 예정, 쉬었, 쉬고, 휴직, 퇴사, 그만, 남았, 총 경력, 총경력"),
        ),
    ),
    "party": RoleWords(
        words=listed("인원, 사람, 손님, 승객, 명수, 모임, 좌석, 몇명, 몇분이"),
        cue=compiled(r"# ?(?:명|사람|식구|인(?!분)|분(?!의)|자리|이서|이(?= )|좌?석)", "(?:어른|성인) ?#"),
        never=compiled(r"(?:아이|어린이|유아|아기|애들?)[은는이가]? ?[\d#한하두둘세셋]", "# ?(?:번|병|잔|마리|권|살)"),
    ),
    "quantity": RoleWords(words=listed("수량, 개수, 갯수")),
    "start": RoleWords(
        words=listed("시작, 체크인, 출발, 입실"),
        cue=compiled("# ?(?:부터|[~-]|에? ?(?:출발|체크인|시작))"),
    ),
    "finish": RoleWords(
        words=listed("종료, 체크아웃, 도착, 퇴실, 반납"),
        cue=compiled("[~-] ?#", "# ?(?:까지|에? ?(?:도착|체크아웃|반납))"),
    ),
    "sentences": RoleWords(
        words=listed("""
            내용, 사유, 이유, 요청, 의견, 메모, 증상, 문의, 설명, 후기, 불편, 메시지, 사항, 질문, 소감, 피드백, 경위,
            상황, 사연, 증세, 문구, 인사말, 편지, 멘트, 메세지, 알레르기, 알러지
            """)
    ),
    "title": RoleWords(heads=listed("제목, 주제")),
    "thing": RoleWords(
        words=listed("이름, 번호, 코드, 도시, 지역, 장소, 지점, 종류, 메뉴, 상품, 직업, 학교, 부서"), heads=("명",)
    ),
}


def person_labels(label: str) -> list[str]:
    """보호자 성함 is also 보호자 and 보호자 이름, and 받는 사람 is 받는 분."""
    who = re.sub("(?:이름|성함|성명|명)$", "", label).strip()
    whos = {who, *(re.sub("(?:사람|분)$", word, who) for word in ("사람", "분"))} if len(who) > 1 else set()
    return [each + what for each in sorted(whos) for what in ("", " 이름", " 성함")]


SLOTS = SlotWords(
    ROLES,
    label_tails=listed("날짜, 일자, 일시, 시각, 시간, 일, 날"),
    moments=listed("날, 일자, 일시, 일정, 시각, 시간, 시기, 기간, 기한, 경력"),
    kind_names={"person_name": ("이름", "성함"), "date": ("날짜",), "time": ("시간", "시각"), "money": ("금액",)}
    | {"address": ("주소",)},
    same_labels=[listed("성인, 어른, 대인"), listed("아동, 아이, 어린이, 소아, 소인, 애들, 애기, 아이들")],
    number_labels=listed("인원수, 인원, 수"),
    for_questions=listed("문의, 질문, 궁금, 내용, 요청, 의견, 도와, 불편"),
    for_reasons=listed("사유, 이유, 문의, 내용, 불편, 경위, 의견"),
    other_choice=listed("기타, 기타 문의, 그 외, 그외"),
    email_signs={"골뱅이": "@", "닷": ".", "점": ".", "쩜": ".", "언더바": "_"},
    flat_words=listed("지하, 옥탑"),
    person_labels=person_labels,
    is_of_kind=is_of_kind,
)
