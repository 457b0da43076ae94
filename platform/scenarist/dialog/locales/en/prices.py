"""How people ask in English what something costs."""

from scenarist.dialog.nlu.lexicon import PriceWords
from scenarist.dialog.nlu.patterns import compiled

PRICES = PriceWords(
    price=compiled(r"\b(?:how (?:much|expensive)|price(?! ?list)|costs?|(?<=you )charge)\b"),
    total=compiled(r"\b(?:(?<!in )(?:sub ?)?total|bill|(?<=the )damage|owe|comes? to|adds? up to)\b"),
    price_list=compiled(r"\b(?:prices|pricing|price ?list|rates)\b"),
    filler=compiled(
        r"\b(?:how|what'?s?|tell|show|give|see|send|know|running|so far|altogether|in total|all|each|pay|again|menu)\b"
    ),
    supposing=compiled(r"\b(?:if|with(?:out)?|including|minus)\b"),
)
