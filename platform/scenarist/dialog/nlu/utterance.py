"""A typed message, normalised for matching and split into clauses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from scenarist.dialog.format.values import clean
from scenarist.dialog.i18n import SWAPPED_MARKS, Language, locale_of_message
from scenarist.dialog.nlu.patterns import Pattern, Words, find_any, has_any

NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("￦￥￡。①②③④⑤⑥⑦⑧⑨", "₩¥£.123456789")
# "İ" is the one letter whose lower case is longer, which would shift every span after it.
PLAIN_SIGNS = str.maketrans("’‘`´“”–—−∼〜İ", "''''\"\"---~~i")
SPACES = re.compile(r"\s+")
WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
PUNCTUATION = re.compile(r"[\s.,!?;:~^…\"()]+")
WITH_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:\.\d{3})+(?:,\d+)?|\d+,\d+)(?![.,]?\d)")
SURELY_DOT_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:\.\d{3}){2,5}(?:,\d\d)?|\.\d{3},\d\d)(?![.,]?\d)")
"""No language reads 1.250.000 or 1.250,50 in another way."""
NEAR = 40
"""How many characters before a value can bear on it."""


@dataclass(eq=False)
class Span:
    start: int
    end: int


@dataclass(eq=False)
class Clause(Span):
    words: str
    """Without punctuation."""
    is_question: bool
    has_question_mark: bool
    is_aside: bool
    act: str | None = None
    """Which of the language's example files it is like."""


def tidy(text: str) -> str:
    """Composed, of ordinary width and with single spaces."""
    return SPACES.sub(lambda gap: "\n" if "\n" in gap[0] else " ", clean(text).translate(NARROW))


def fold(text: str) -> str:
    """The form that patterns see. It is as long as the text."""
    return text.translate(PLAIN_SIGNS).lower()


def letters_of(text: str) -> str:
    return "".join(WORD.findall(fold(tidy(text))))


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


class Utterance:
    def __init__(self, text: str, language: Language) -> None:
        """`language` is the scenario's. The text's own script may choose another."""
        locale = locale_of_message(text, language)
        self.shown = tidy(text)
        self.text = fold(self.shown)
        if locale.decimal_mark == ",":  # patterns know only the form 1,234.5
            self.text = WITH_DECIMAL_COMMA.sub(lambda numeral: locale.convert_marks(numeral[0]), self.text)
        elif "." in self.text:
            self.text = SURELY_DOT_GROUPED.sub(lambda numeral: numeral[0].translate(SWAPPED_MARKS), self.text)
        self.lexicon, self.is_plain = locale.lexicon, locale.lexicon.sentences.is_plain
        self._negated: dict[tuple[int, int], bool] = {}

    def text_of(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def before(self, span: Span, pattern: Pattern) -> re.Match[str] | None:
        return pattern.search(self.text, max(0, span.start - NEAR), span.start)

    def after(self, span: Span, pattern: Pattern) -> re.Match[str] | None:
        return pattern.match(self.text, span.end)

    def between(self, first: Span, second: Span, pattern: Pattern) -> bool:
        return first.end <= second.start and pattern.fullmatch(self.text, first.end, second.start) is not None

    def joins(self, first: Span, second: Span, words: Words) -> bool:
        """Whether only one of these stands between them, perhaps after a comma."""
        gap = self.text[first.end : second.start].strip(" ")
        return first.end <= second.start and (
            gap in words or (gap[:2] == ", " and gap[2:3].isalpha() and gap[2:] in words)
        )

    def find(self, words: Words) -> list[Span]:
        return [Span(*each.span()) for each in find_any(self.text, words)]

    def has(self, words: Words) -> bool:
        return has_any(self.text, words)

    def matches(self, forms: Iterable[Pattern], marks: frozenset[str] = frozenset()) -> list[re.Match[str]]:
        """If there are `marks`, whatever the forms match holds one of these characters, so most messages skip them."""
        if marks and marks.isdisjoint(self.text):
            return []
        return [found for form in forms for found in form.finditer(self.text)]

    def says(self, pattern: Pattern) -> bool:
        return any(map(pattern.search, self._clause_words))

    @cached_property
    def _clause_words(self) -> list[str]:
        return [clause.words for clause in self.clauses]

    def _act_of(self, words: str) -> str | None:
        """A no that opens a wish does not deny it: "no I want a person"."""
        acts, (first, _, rest) = self.lexicon.acts, words.partition(" ")
        if (act := acts.act_of(words)) or not rest or not self.is_plain(first):
            return act
        is_a_wish = (act := acts.act_of(rest)) in ("person", "any", "other_time", "other_day")
        return act if is_a_wish and acts.verdict(first, "") == "no" else None

    def doing(self, *acts: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.act in acts]

    def is_small_talk(self, clause: Clause) -> bool:
        return clause.act in ("small_talk", "wait") or self.lexicon.acts.small_talk.search(clause.words) is not None

    def is_negated(self, span: Span) -> bool:
        if (key := (span.start, span.end)) not in self._negated:  # each value asks about every other
            words = self.lexicon.sentences
            self._negated[key] = bool(self.before(span, words.negated_before) or self.after(span, words.negated_after))
        return self._negated[key]

    def without(self, spans: Iterable[Span], *, shown: bool = False) -> str:
        """The text with these spans blanked by line breaks, so that everything else stays in its place."""
        text = self.shown if shown else self.text
        for span in spans:
            text = text[: span.start] + "\n" * (span.end - span.start) + text[span.end :]
        return text

    def unexplained(self, spans: Iterable[Span], within: Span | None = None) -> list[str]:
        """The content words outside these spans."""
        rest = self.without(spans)
        words = WORD.findall(rest[within.start : within.end] if within else rest)
        return [word for word in words if not self.is_plain(word)]

    def clause_of(self, span: Span) -> Clause:
        for clause in self.clauses:
            if clause.end >= span.end:
                return clause
        return Clause(0, len(self.text), self.text, is_question=False, has_question_mark=False, is_aside=False)

    @cached_property
    def complaints(self) -> list[Clause]:
        """The clauses that call something wrong or ask to change it."""
        acts = self.lexicon.acts
        statements = (clause for clause in self.clauses if not clause.is_question)
        return [each for each in statements if acts.wrong.search(each.words) and not acts.keep.search(each.words)]

    @cached_property
    def questions(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.is_question]

    @cached_property
    def clauses(self) -> list[Clause]:
        sentences = self.lexicon.sentences
        ends = [found.end() for found in sentences.clause_break.finditer(self.text)]
        clauses: list[Clause] = []
        # Backwards, since a clause can belong to the question that follows it.
        for start, end in reversed(list(zip([0, *ends], [*ends, len(self.text)], strict=True))):
            text = self.text[start:end].strip()
            if not (words := PUNCTUATION.sub(" ", text).strip()):
                continue
            if not words.isascii():
                words = " ".join(sentences.decoration.sub(" ", words).split()) or words
            asks = sentences.question.search(text) and not sentences.request.search(text)
            leads_in = clauses and clauses[-1].is_question and sentences.dependent.search(text)
            is_aside = sentences.aside.search(words) is not None
            clauses.append(
                Clause(start, end, words, bool(asks or leads_in), "?" in text, is_aside, self._act_of(words))
            )
        return clauses[::-1]
