"""What speaks for a bare Korean phrase being the name of a person or of a company.

Any word can be a name, so a phrase with nothing in its favour is confirmed first.
"""

import re

from scenarist.dialog.locales.ko.morphemes import is_place_or_brand, morphemes
from scenarist.dialog.locales.ko.sentences import REGIONS
from scenarist.dialog.nlu.patterns import compiled, either, listed, word_set

LONG_SURNAME = "(?:남궁|황보|제갈|선우|독고|사공)"
USUAL_SURNAME = either(
    f"{LONG_SURNAME}|서문|동방",
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현함변염여추도석]",
)
SURNAME = either(
    USUAL_SURNAME,
    "[소선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉사부가복태목형]",
    "[피두감음빈동온호범좌팽승간상갈단견당화창리림]",
)
GIVEN_SYLLABLES = (
    "가각간갑강건걸겸경계고곤관광교구국군권귀규균근금기길꽃나난남내노녀누늘님다단달담대덕도돈동두득라란람랑래량려련렬령례로록"
    "롱룡루류륜률름리린림립마만명모목묘무묵문미민바박배백범별병보복봄봉부분비빈빛사산삼상새샘서석선설섭성세소솔솜송수숙순술슬"
    "승시식신실심아안애야양어언얼엄업여연열엽영예오옥온완왕요용우욱운울웅원월위유윤율은을음의이익인일임자잔장재전점정제조종주"
    "준중지진찬창채천철청초총추춘충치칠탁태택판평표풍필하학한해행향헌혁현협형혜호홍화환활황회효후훈훤휘흠흥희힘"
)
POSSIBLE_NAME = re.compile(f"{SURNAME} ?[{GIVEN_SYLLABLES}]{{1,2}}")
# Many nouns are spelled like a possible name (고지서, 조미료, 소방서), and few with the syllables that names favour.
FIRST = (
    "가건경광규근기길나남다대덕도동두만명미민범병보복봉상서석선성세소송수숙순슬승시아애연영예옥용우원유윤은인일재정종"
    "주준지진찬창채철춘충태하한해현형혜호홍효흥희강중필여혁"
)
LAST = (
    "경구국규균근기길나남늘덕동라란람래리린림미민배범복빈상석선섭성솔수숙순슬승식아연열엽영예오옥용우욱운웅원유윤율은"
    "인일자재정주준중지진찬채철태택하학한헌혁현형혜호홍환효후훈희름솜련룡천교"
)
USUAL_NAME = compiled(
    f"[김이박최][{GIVEN_SYLLABLES}]{{2}}|{LONG_SURNAME}[{GIVEN_SYLLABLES}]{{1,2}}",
    f"{USUAL_SURNAME}[{FIRST}][{LAST}]",
    f"{SURNAME}[{FIRST}][규근란린민빈석섭숙순영우욱웅윤은준진철혁현혜호환훈희]",
    f"{SURNAME}(?:[민은윤준현영진예희]서|[민서시주지]안|[하은]별|[은단슬]비|이[든안준현]|[가노]을)",
    "[김이박최정강조윤장임한오허신][준민훈혁솔현철웅빈진율찬봄영희윤호석환욱설결린담]",
)
NOT_NAMES = word_set(
    """
    이름 성함 성명 본인 고객 손님 신청자 사용자 남자 여자 남성 여성 한국인 외국인 공무원 주부 학생 대학생 신입 사원 사장
    사장님 선생님 상담원 상담사 기사 오늘 내일 어제 지금 나중 이제 정말 진짜 조금 하이 안내 문의 도움 도우미 신용 연회비
    모두 전화 주소 소리 하나 우리 이상 사실 정보 명의 진행 고민 노노 고양이 강아지 원숭이 정규직 임시직 소나기 오징어
    고구마 진심 정답 안심 문제 사용 이용 신규 기본 추가 인정 공감 신청서 한국어 정수기 지하철 장난 장난감 전화기 선풍기
    주차장 주유소 도서관 고등어 김치전 오미자 강남구 서울시 한국말 신분증 신기해 이상함 주민증 민증 신청인 신청중 정직원
    임산부 여학생 남학생 유학생 고학생 주인장 주인공 우리집 오빠야 양배추 배송비 배송지 성인 노인 모르쇠 유명인 소비자
    기혼자 구직자 지원금 장학금 상품권 마라탕 강정 한우 조기 우동 도시락 아무개 가나다 하하하 연예인 편의점 배우자
    """
)
RELATIONS = listed(
    "남편, 아내, 와이프, 신랑, 배우자, 엄마, 아빠, 어머니, 아버지, 부모님, 친구, 아들, 딸, 동생, 언니, 누나, 오빠, "
    "할머니, 할아버지"
)

BUSINESS = either(
    "전자|전기|상사|물산|산업|공업|건설|건축|화학|제약|식품|제과|철강|제철|조선|자동차|모터스|타이어|기계|정밀|금속",
    "섬유|에너지|제지|제분|통신|텔레콤|항공|해운|고속|운수|교통|통운|택배|물류|유통|무역|상회|마트|백화점|아울렛|쇼핑",
    "은행|뱅크|증권|보험|생명|화재|카드|캐피탈|금융|투자|[농수축신]협|금고|조합|법인|사무[소실]|회사|기업|업체|그룹",
    "홀딩스|컴퍼니|코리아|파트너스|테크|텍|소프트|시스템즈?|솔루션|네트웍스|랩스?|바이오|닷컴|게임즈|미디어|엔터|방송",
    "신문|일보|출판사?|기획|디자인|스튜디오|컨설팅|개발|서비스|엔지니어링|병원|의원|[치내외안]과|약국|학교|학원|대학",
    "유치원|어린이집|연구[소원]|센터|재단|협회|공사|공단|[시구군도]청|경찰[서청]|소방서|우체국|호텔|식당|카페|커피",
    "(?:국방|교육|외교|법무|통일|환경|노동|복지|교통|재정|안전)부|위원회|치킨|피자|버거|슈퍼|베이커리",
    "헤어|미용실|부동산|공장|공방|농장",
)
WELL_KNOWN = word_set(
    """
    삼성 엘지 에스케이 현대 기아 롯데 한화 두산 효성 포스코 신세계 씨제이 네이버 카카오 쿠팡 토스 라인 당근 배민 야놀자
    여기어때 요기요 무신사 컬리 넥슨 넷마블 엔씨 크래프톤 하이브 하이닉스 셀트리온 농심 오뚜기 풀무원 빙그레
    다이소 올리브영 스타벅스 맥도날드 코스트코 홈플러스 한전 코레일 만도 한샘 코웨이 대웅 종근당 구글 애플 아마존
    오늘의집 감사원 국세청 미래에셋 교육청 법원 육군 해군 공군 프리랜서 자영업 자영업자 개인사업자
    공무원 군인 무직 주부 전업주부 학생 대학생
    """
)
COMPANY = compiled(rf"\S ?{BUSINESS}(?: |$)", r"[A-Za-z\d]|주식회사|\(주\)|㈜")
"""It says what kind of business it is, or has Latin letters or digits."""
MARKS = ("주식회사", "(주)", "㈜")
PARTS = (*"점팀부실과소단", "본사", "지사", "주식회사")
"""How the name of a company's branch or department ends."""


def is_plainly_a_company(text: str) -> bool:
    return COMPANY.search(text) is not None or not WELL_KNOWN.isdisjoint(text.split())


def is_company(text: str) -> bool:
    """Or it holds a proper noun, or is a whole phrase written as one word: 우아한형제들."""
    *first, last = text.split()
    is_a_part = last.endswith(PARTS) or re.fullmatch(BUSINESS, last)  # 삼성전자 영업팀, 한빛 상사
    if is_plainly_a_company(text if is_a_part or not first or text.startswith(MARKS) else last):
        return True
    parts = morphemes(text)
    if first and not is_a_part and not any(each.tag == "NNP" and each.start > text.rindex(" ") for each in parts):
        return False  # it only begins with a name: 미국 대통령
    return any(each.is_name for each in parts) or (" " not in text and any(each.tag == "ETM" for each in parts))


def is_person(text: str) -> bool:
    """For one that is not usual: a proper noun, or the syllables of a given name that spell no other word."""
    parts = morphemes(text)
    if (text.startswith(REGIONS) and len(text) < 4) or (len(text) < 3 and text[0] not in FIRST):
        return False
    if len(text) == 2 and text[0] in FIRST and text[1] in LAST and len(parts) > 1:
        return all(each.tag.startswith(("N", "J", "X")) for each in parts)
    if len(parts) == 1 and is_place_or_brand(text):
        return False
    return all(each.is_name for each in parts) or (parts[0].is_name and POSSIBLE_NAME.fullmatch(text) is not None)
