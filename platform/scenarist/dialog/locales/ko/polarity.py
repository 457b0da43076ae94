"""Korean questions that are no confirmation, and the words of agreement that do not answer them."""

from scenarist.dialog.locales.ko.verdicts import NO_WORD, YES_WORD
from scenarist.dialog.nlu.lexicon import PolarityWords
from scenarist.dialog.nlu.patterns import compiled

UNDOING = "(?:취소|해지|해약|철회|탈퇴|삭제|환불|반품)"

POLARITY = PolarityWords(
    yes_word=YES_WORD,
    no_word=NO_WORD,
    plain_yes=compiled("[네넵넹예]++(?![가-힣])"),
    undoing=compiled(rf"{UNDOING}(?:[을를]? ?(?:[하해할합되돼]|진행|신청|접수|처리|부탁)|요?\W*$)"),
    taking_back=compiled("(?:취소|철회|되돌[려리릴])[가-힣]*"),
    asks_for_changes=compiled(r"(?:수정|변경|정정|바[꾸꿀]|고[치칠]|잘못|틀린)[가-힣 ]{0,16}있"),
    offers_an_extra=compiled("추가(?:로| ?[하해할])|필요하[세신]|준비해 ?드릴|업그레이드"),
    not_undoing=compiled(rf"{UNDOING}[은는을를]? ?(?:안 ?[하할해합]|하지 ?[마말않])"),
    leaving_as_is=compiled(
        r"유지(?!할까)|그대로(?! ?진행)|그냥 ?[두둘둬]|놔 ?[두둘둬]|계속 ?(?:[쓰쓸써]|이용|사용|다[니닐]|받)"
    ),
    going_on=compiled("계속|예약|주문|결제|구독|가입"),
    proceeding=compiled("진행|이대로"),
    approving=compiled(r"맞[아습네]\w*|좋[아습네]\w*|(?:문제|이상)[는은]? ?없\w*"),
    dismissing=compiled("그냥|없이|괜찮|됐"),
)
