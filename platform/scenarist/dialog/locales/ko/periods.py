"""How people speak in Korean of the ends of a stay or a rental."""

from scenarist.dialog.nlu.lexicon import PeriodWords
from scenarist.dialog.nlu.patterns import compiled

PERIODS = PeriodWords(
    events={
        "arrive": compiled("체크 ?인|도착|입[실소원주]|들어[가갈갑]"),
        "leave": compiled(r"체크 ?아웃|출[발국]|퇴[실소원거]|떠[나날납]|(?<![가-힣])(?:나[가갈갑와올오]|가는 ?날)"),
        "pick_up": compiled(
            r"픽업|수령|출[고차]|대여|렌[트탈]|빌[리려릴립]|데려[가갈갑]|데리러|받으러|찾(?:[는을]|으[러시려])"
        ),
        "drop_off": compiled("맡[기겨길깁]|입[고차]"),
        "return": compiled(r"반납|복귀|귀국|돌려|돌아[오와올옵]|(?<![가-힣])오는 ?날"),
        "first": compiled("첫째? ?날"),
        "last": compiled("마지막 ?날"),
    },
    event_follows=True,
    nights=compiled("[박밤]"),
    until=compiled("# ?까지"),
    day_after=compiled(" ?(?:에|날|부터|까지)"),
    length_after=compiled("만"),
    extension=compiled("#[만을를]? ?(?:더|추가|연장|늘[려리릴]|(?P<shorter>덜|줄[여이일]|빼))[가-힣]*"),
    from_start=compiled(r"(?:그 ?)?(?:(?P<same>당일|같은 ?날|그날)|(?:다음|담|이튿) ?날|익일)"),
)
