"""English ways of asking for a language."""

from scenarist.dialog.locales.en.words import COMMON
from scenarist.dialog.nlu.language_switch import SwitchWords
from scenarist.dialog.nlu.patterns import either, word_set

OPENING = r"(?:(?:hi|hello|hey|sorry|excuse me|um+|oh|ok|okay|actually|wait|please|pls|but|just|now) )*"
CLOSING = (
    r"(?: (?:please|pls|plz|thanks|thank you|instead|only|again|now|from now on|if possible|with me|to me|for me))"
)
ASKING = (
    r"(?:(?:can|could|would|will|do|may|shall) (?:you|we|i)|let'?s|is it possible to"
    r"|i(?: would|'d)? (?:want|like|need|prefer|rather)(?: you)?(?: to)?) "
)
USING = (
    r"(?:speak|talk|chat|write|reply|respond|answer|continue|go on|carry on|proceed|switch|change|use|do|say|ask"
    r"|repeat|have|get|go|set|explain|translate|help|understand)"
    r"(?: (?:this|that|it|me|to me|with me|back|over|again|everything|(?:the |my |your )?(?:language|chat))){0,3} "
)
NAME = r"{name}(?: (?:language|version|mode))?"
CANNOT = (
    r"(?:i )?(?:don'?t|do not|can'?t|cannot|can not) (?:really )?(?:speak|read|understand|know) (?:any |much )?{name}"
    r"(?: (?:very )?well| at all| sorry)?"
)
POOR = (
    r"my {name} is(?:n'?t| not) (?:very |so |that )?good|my {name} is (?:very |really )?(?:bad|poor|limited)"
    r"|{name} is (?:too |very )?(?:hard|difficult) for me"
)
UNABLE = either(CANNOT, POOR)
REQUEST = either(
    rf"(?:{ASKING})?(?:please )?{USING}(?:in |to |into )?{NAME}{CLOSING}*",
    rf"(?:{ASKING})(?:it |this )?(?:in )?{NAME}{CLOSING}*",
    rf"(?:in|back to|language|i only speak) {NAME}{CLOSING}*",
    rf"{NAME}{CLOSING}+",
    rf"(?:please|pls|plz) {NAME}|is {NAME} (?:ok|okay|possible|available|supported)",
    rf"{NAME} (?:is|would be) (?:better|easier)|(?:is there |do you have )?any {NAME} support",
    rf"is there an? {NAME}|is (?:this|it) available in {NAME}",
)
BORROWED = word_set("ok okay yes no oh ah um umm uh hmm hm lol haha hahaha hehe omg wow test bye good a an do so")

SWITCH_WORDS = SwitchWords(
    names={"english": "en", "korean": "ko"},
    request=f"{OPENING}(?:{UNABLE} )?{OPENING}{REQUEST}",
    refusal=OPENING + UNABLE,
    everyday=COMMON,
    borrowed=BORROWED,
)
