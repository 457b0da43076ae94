"""English as it is compared with the example files."""

from pathlib import Path

from scenarist.dialog.locales.en.words import PLAIN
from scenarist.dialog.nlu.examples import ActExamples
from scenarist.dialog.nlu.patterns import compiled, spelled

NEGATORS = compiled(r"\b(?:not|no|never|cannot|\w+n't|dont|isnt|cant|doesnt|wont)\b")
SYNONYMS = spelled(
    {
        "talk": "talking|talks|chat|chatting|speak|speaking|conversation|discussion|conversing",
        "nice": "good|great|lovely|fun|pleasure|pleasant|enjoyable|wonderful|awesome|delightful|fantastic",
        "task": "process|procedure|operation|action|command|job|function|program|request|instruction|query",
        "stop": "cancel|abort|halt|terminate|quit|discontinue|cease|undo|scrap",
        "agent": "agents|operator|representative|rep|advisor|adviser",
        "real": "live|actual",
        "to": "with",
    }
)
EMPTY = {word.replace("'", "") for word in PLAIN} | {"very", "truly", "always", "bot", "assistant", "ai"}


def stem(word: str) -> str:
    """People leave out apostrophes."""
    return SYNONYMS.get(word, word).replace("'", "").removesuffix("s").removesuffix("e")[:5]


def is_plain(word: str) -> bool:
    return word.replace("'", "") in EMPTY and SYNONYMS.get(word) != "nice"


EXAMPLES = ActExamples(Path(__file__).with_name("examples"), is_plain, stem, NEGATORS)
