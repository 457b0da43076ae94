"""How a Korean sentence shows what a number, a date or a time in it is about."""

import re

from scenarist.dialog.locales.ko.sentences import CHANGING, COPULA, COUNTER, MOVING, PARTICLE, WORD_END, ending_in
from scenarist.dialog.nlu.lexicon import TopicWords
from scenarist.dialog.nlu.patterns import compiled, either

ENDINGS = re.compile(rf"(?:{PARTICLE}|{COPULA}){{1,3}}요?$")
# Each is the start of a word.
ANSWERING = either(
    "가[요능고려면져서]|[갈갑올옵]|와[요서]|보[내낼냅]|도착|방문|들[르를러릴]|뵙|뵐|괜찮|편[해하할합]|좋|낫|적당|생각",
    "예정|계획|시간|날짜|날|오[전후]|아침|점심|저녁|밤|낮|새벽|주말|이번|다음|자리|제일|가장|일찍|늦|빠[르른]|쯤|경",
    "무렵|안팎|내외|매[달월주]|정각|기준|[작올내][년해]|총|합[계쳐해치하]|그랬|집에|어른|성인|[됐될되돼됩]|같|였|이었",
    "[걸거것겁]|기억|아마|정도|밖에|안(?= )|필요|충분|정확|대략|보통|수(?= )|있|먹으러|식사|수준|선(?=[이에입])|개수",
    "찾|알아[보봐]|위치|숙박|묵|머[물무]|곳|데(?![가-힣])|체크인|입실|맛집|식당|음식점|숙소|객실|테이블",
    "일행|가족|식구|참[석가]|정?답|수량|작은|큰|예상|포함|채[웠워]|오[시세]|[연월](?= )|들어가|지[내낼]|가능|잘(?= 거)",
    "하[려러]|어[떠때떨]|희망|봬|뵈|잡[아을고]|가급적|되도록|웬만하면|이왕이면|어차피|아무래도",
    CHANGING,
    MOVING,
)
PAYING = either(
    "금액|비용|가격|값|돈|영수증|견적|예산|상당|짜리|어치",
    "결제|송금|지불|받[았아고습]|나[왔와오옵올온]|들[었어고]|냈|샀|주고",
)

TOPICS = TopicWords(
    stem=lambda word: word[:1] if ENDINGS.match(word, 1) else word[:2],
    joint=compiled(r"(?<=[^에이# ]서) |(?<=니까) |(?<=지만) |(?<=[가-힣]고) (?![싶있])"),
    answering=compiled(
        rf"(?<![가-힣]){ANSWERING}[가-힣]*",
        rf"(?<![가-힣]){COUNTER}(?!의)(?={WORD_END})[가-힣]*",
    ),
    answering_by_kind={
        "money": compiled(rf"(?<![가-힣]){PAYING}[가-힣]*"),
        "duration": compiled("(?<![가-힣])(?:벌써|지났|들어온|지(?= )|[치분](?=[만이요 ]|$))[가-힣]*"),
    },
    subject=compiled(r"([가-힣]{1,12}[이가은는]) (?:한 |약 )?#"),
    # A verb alone speaks of the matter at hand, so these are the words that are no verb.
    occasion=compiled(
        r"#(?:쯤|경)?(?:에|까지|부터|날)? "
        r"((?:\S+(?<![러게춰고아어여해와겨요다줘래자지까서면데듯야])(?: (?![수거것])|$))+)",
        r"^(.+) #",
    ),
    statement=compiled(
        r"[가-힣][이가은는도] .*#",
        rf"#(?! ?{COUNTER}(?:이?요|입니다|이에요|예요)$).*(?:[요다어아야해죠서데고음함임]|니까|지만)$",
    ),
    wish=compiled(
        r"(?:[게께래]요?|까요|[려러][고구]요?|하죠|시다)$|주[세시실십]|줘|싶|부탁|겠|원[해합]",
        "찾[고아는]|알아[보봐]|구하[고는]|려고 ?[합해하]|면 (?:좋|[돼되됩]|괜찮)|가능한",
    ),
    past=compiled(rf"#.*(?![있겠]){ending_in('ㅆ')}(?!으면|음 ?[해하좋])"),
    not_a_count=compiled(rf"# ?(?:호|층|동|살|세(?![트전후])|학년|번지|{COUNTER}?[에당] )"),
    not_in_use=compiled(
        "(?:예전|이전|옛날|전에|원래).*#",
        rf"#.*(?:(?![있겠없]){ending_in('ㅆ')}|없는|안 ?(?:쓰|써|씁|[되돼])|정지|해지)",
    ),
    another=compiled(
        r"(?:지난 ?번|저번|예전|다른 |원래).*#",
        r"(?:그 ?중|중에서?) ?#|#\S{0,2} 중(?:에서?)? |# ?(?:명|분|사람)[을를] (?!예약|추가|더|신청|모시)",
        r"# ?(?:명|분|인|사람)(?:씩|짜리 ?(?:\d|[두세네]))|[가-힣]는 (?:사람|애|친구)[이가은는] #.{0,4} 있",
        r"# ?사람(?:의|과|이랑)? (?:사이|관계|때문|중)",
        r"# ?(?:명|분|사람)(?:은|이|만) (?!(?:(?:부터|까지|동안|간) )*\S{0,2}"
        r"(?:(?<= )에 |(?<= )[할해]\S{0,3}$|[가갈갑와올옵]|같이|함께|예약|참석|방문|식사|이용|먹|묵|숙박"
        r"|머[물무]|지[내낼]|[잘자타탈탑]))",
        "지금.*#이?네요",
        "[이가은는] # ?(?:부터|까지)(?:인가|인지|입니까|죠)",
        rf"#이 \S*(?:대|더라|(?<!예약)(?![됐었겠있]){ending_in('ㅆ')}[어다])요?$",  # hearsay, or what has happened
        rf"# ?(?:{COUNTER}|문제)[은는이가을를도만]? (?:다 )?(?:[못안] |빼고|남[았아은])",  # those left out
    ),
)
