"""English as it is compared with the example files."""

from pathlib import Path

from scenarist.dialog.locales.en.words import NOT, PLAIN
from scenarist.dialog.nlu.examples import ActExamples
from scenarist.dialog.nlu.patterns import compiled, listed, spelled, word_set

NEGATORS = compiled(rf"\b(?:no|never|\w*{NOT})\b")
SYNONYMS = spelled(
    {
        "talk": "talking|talks|chat|chatting|speak|speaking|conversation|discussion|conversing",
        "nice": "good|great|lovely|fun|pleasure|pleasant|enjoyable|wonderful|awesome|delightful|fantastic",
        "task": "process|procedure|operation|action|command|job|function|program|request|instruction|query",
        "stop": "cancel|cancelled|canceled|stopped|abort|halt|terminate|quit|discontinue|cease|undo|scrap",
        "agent": "agents|operator|representative|rep|advisor|adviser",
        "real": "live|actual",
        "booking": "reservation|appointment|table",
        "manager": "supervisor|owner|boss",
        "someone": "somebody|anyone|anybody",
        "you": "ya|u",
        "need": "require|required|needed|needing",
        "don't": "won't|wont|shan't",
        "i": "we",
        "said": "asked|requested|told|gave",
        "leaving": "heading",
        "to": "with|2",
        "thanks": "cheers",
    }
)
SOMEONE = word_set(
    "agent human person someone manager staff employee support service colleague specialist member reception desk bot"
)
REACHING = listed("talk to, talk with, speak, chat with, connect, pass me, put me, transfer me, you get, get me")
ADDRESSING = word_set("buddy dude mate pal bro amigo man guys folks sir madam dear oh ah um uh ugh")
EMPTY = {word.replace("'", "") for word in PLAIN} | word_set("bot assistant ai very truly always kindly anyway alright")


def stem(word: str) -> str:
    """People leave out apostrophes."""
    return SYNONYMS.get(word, word).replace("'", "").removesuffix("s").removesuffix("e")[:5]


def respell(word: str) -> str:
    return "" if word in ADDRESSING else word


def is_plain(word: str) -> bool:
    return word.replace("'", "") in EMPTY and SYNONYMS.get(word) != "nice"


EXAMPLES = ActExamples(Path(__file__).with_name("examples"), is_plain, stem, NEGATORS, SOMEONE, REACHING, respell)
