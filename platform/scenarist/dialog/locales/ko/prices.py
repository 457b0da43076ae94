"""How people ask in Korean what something costs."""

from scenarist.dialog.nlu.lexicon import PriceWords
from scenarist.dialog.nlu.patterns import compiled

PRICES = PriceWords(
    price=compiled(r"얼마(?!나|든| ?전)[가-힣]*|(?:가격|금액|요금|비용|값)(?!표)[은는이가을를도요]{0,2}"),
    total=compiled(r"(?:합계|총액)[은는이가을를요]{0,2}"),
    price_list=compiled(r"(?:가격|요금)표[은는이가을를도요]{0,2}"),
    filler=compiled(
        r"(?:지금|여기|현재)까지는?|(?:다|전부|모두) ?(?:해서|합[쳐치][서면]|하면)|총|각각|혹시|얼마나|메뉴[은는들]?"
        r"|(?<![가-힣])(?:알려|보여|어떻게|어때|궁금|나[와오왔]|[되돼내드들하해]"
        r"|주[세실시]|있[나어을]|[볼알] 수)[가-힣]*"
    ),
    supposing=compiled(r"(?:빼|넣으|더하|추가하|바꾸|까지 하|시키)면|포함|빼고"),
)
