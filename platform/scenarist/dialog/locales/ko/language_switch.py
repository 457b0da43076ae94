"""Korean ways of asking for a language."""

from scenarist.dialog.nlu.language_switch import SwitchWords
from scenarist.dialog.nlu.patterns import either

OPENING = (
    r"(?:(?:저기요?|혹시|아|음|그냥|다시|이제|지금부터는?|앞으로는?|저는?|제가|나는?|죄송한데요?|죄송하지만|죄송합니다"
    r"|미안한데|안녕하세요|언어(?:를|는)?|대화(?:를|는)?) ?)*"
)
USING = r"(?:말씀|말|대화|얘기|이야기|답변|대답|답|안내|상담|진행|설명|변경|전환|설정|번역|계속)"
ENDING = (
    r"(?:하|해|할|합|바꿔|바꾸|바꿀|써|보여|알려|부탁|가능|지원|되|돼|됩|될)"
    r"(?: ?(?:주|줘|줄|드|세|시|실|십|겠|어|요|래|게|까|나|죠|자|고|싶|습|니|다|수|있|면|도|안|될|되|돼|좋"
    r"|립|려|릴|해|하|한|가|합|할|라|봐|용|아|알|지|네|는|데|오))*"
)
UNABLE = r"{name}(?:를|는|가|은|을)? ?(?:잘 ?|전혀 ?)?(?:못 ?[하해합읽알]|몰라|모르|모릅|어려[워운]|어렵|서툴)\w{0,5}"
REQUEST = either(
    rf"{{name}}(?:으?로만?)(?:요| ?좀요?| ?(?:좀 ?|다시 ?)*(?:{USING} ?(?:좀 ?)?)?{ENDING}| ?{USING}| please)?",
    rf"{{name}}(?:는|도|가)? ?(?:{USING} ?)?(?=할 ?[수줄]|하세|하시|가능|지원|되|돼|부탁){ENDING}",
    r"{name} ?(?:버전|모드|please)",
)

SWITCH_WORDS = SwitchWords(
    names=dict.fromkeys(("영어", "영문"), "en") | dict.fromkeys(("한국어", "한국말", "한글", "우리말"), "ko"),
    request=f"{OPENING}(?:{UNABLE} |{{name}} ?(?:말고|대신) ?)?{OPENING}{REQUEST}",
    refusal=OPENING + UNABLE,
)
