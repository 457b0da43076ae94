"""An English question of fact, which people answer in its own words: "I'm a new patient", "not needed"."""

import re

from scenarist.dialog.locales.en.intents import stem
from scenarist.dialog.locales.en.talk import NEGATORS
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.patterns import compiled, has_any, listed, one_of, word_set

CONSENTING = word_set("agree accept consent authori allow approv permi acknowledg")
ASKS_FOR_A_FACT = compiled(
    r"^(?!.*\b(?:right|correct|ok|okay|good|fine|well|ready|like|enjoy|happy|satisfied|help\w*|work|want|wish|sure|willing"
    rf"|{one_of(CONSENTING)}\w*|confirm|understand|interested)\b)"
    r"(?:.*[.!] )?(?:(?:was|were|did|has|(?:have|do|are) you|(?:(?:is|are|does) )?any\w*|(?:is|are|does) there)\b"
    # These open confirmations too, which show the answers or ask for a judgement.
    r"|(?!.*(?:\{\{|\b(?:alright|suit\w*|convenient|sound|look|accurate|complete|final|all|everything|order|booking)\b))"
    r"(?:(?:is|are|does|do|can) (?:your|the|s?he|they|it)|(?:is|will) this (?:be )?(?:an?|your|for)"
    r"|will (?:you (?:need|have|bring)|(?!that)\w+ be))\b)"
)
SATISFIED = listed("""
    fine, good, great, ok, okay, alright, all right, perfect, cool, nice, happy, better, no problem, no worries
    """)
EMPTY = word_set("a an the any some i we it it's its this he she they my our your you i'm im we're he's she's they're")
EMPTY |= word_set("am is are be do does here")
SUBJECT = re.compile(r"^\w+ (?:(?:your|the) \w+|\w+) ")
SAYS_WHAT_IT_IS = compiled(r"(?:i'?m|we're|i am|we are) (?:not )?\w+$")


def is_only_satisfied(clause: str, question: str) -> bool:
    """To "was anyone hurt?", "all good" is no yes. To "is it drivable?", "yes it's fine" is one."""
    is_a_yes = re.match(r"y(?:es|eah|ep|up)\b", clause) and not re.search(r"\bany", question)
    return has_any(clause, SATISFIED) and not is_a_yes and not re.search(r"\bneed (?:us|me) to\b", question)


def restated(clause: str, question: str) -> Verdict | None:
    """None if it has a word that the question lacks, or lacks one that decides."""
    question = re.split(r"[.!] ", question)[-1]
    if clause == "not yet" or (clause == "none" and re.search(r"\bany\b", question)):
        return "no"
    denials = len(NEGATORS.findall(clause))
    if denials > 1 or NEGATORS.search(question):
        return None
    said, asked = _telling(NEGATORS.sub(" ", clause)), _telling(SUBJECT.sub("", question))
    if not said or not asked or not {*said} <= {*_telling(question)}:
        return None
    is_short_for_it = said == asked[:1] and (SAYS_WHAT_IT_IS.match(clause) or clause.startswith("not "))
    return ("no" if denials else "yes") if {*asked} <= {*said} or is_short_for_it else None


def _telling(text: str) -> list[str]:
    return [stem(word).removesuffix("e") for word in re.findall(r"[\w']+", text) if word not in EMPTY]
