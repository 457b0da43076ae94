"""What a language must supply. The logic that uses it is shared; `ko/` and `en/` hold the words.

Patterns see lower-case text with single spaces. One named `…_before` is searched in the text that leads up to a value
and ends with `$`; one named `…_after` is matched where the value ends.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.nlu.patterns import Pattern
from scenarist.dialog.slot_types.duration import DurationUnit

Verdict = Literal["yes", "no"]
Period = Literal["month", "year"]
Shape = Literal["person_name", "address", "name", "unknown"]
"""What a free-text answer should look like. A `name` is that of a thing: a company, a city, a dish."""


@dataclass(frozen=True)
class Numbers:
    forms: tuple[Pattern, ...]
    """Groups: `number`, and optionally `minus`, `whole`, `denominator` and `measure` (as in "5kg")."""
    token: Pattern
    """One digit string or word of a numeral."""
    values: Mapping[str, int]
    scales: Mapping[str, int]
    large: int
    """The least scale that multiplies a whole group: a thousand, or 만."""
    points: tuple[str, ...]
    fractions: Mapping[str, Decimal]
    spellings: Callable[[str, str, str], list[str]]
    """Given the text before, a numeral and the text after: the numeral in full, in each way it may be meant."""
    digit_by_digit: Pattern
    """A phone number or a code, spelled out."""
    position: Pattern
    """A place in a list. Groups: `number` or `last`."""
    range_between: Pattern
    or_between: Pattern
    bound_before: Pattern
    bound_after: Pattern
    """These two make a quantity inexact: "less than", "이상"."""


@dataclass(frozen=True)
class Money:
    forms: tuple[Pattern, ...]
    """Groups: `number` or `cents` or both, and optionally `minus`, `currency` and `code`."""
    currencies: Mapping[str, str]
    """For each word or sign, the ISO codes that it can stand for."""
    period_before: Mapping[Period | None, Pattern]
    period_after: Mapping[Period | None, Pattern]
    """None stands for any span but a month or a year."""
    period_in_label: Mapping[Period, Pattern]


@dataclass(frozen=True)
class Durations:
    forms: tuple[Pattern, ...]
    """One part of a duration. Groups: `unit`, and optionally `number` and `fraction`, or `only` (a fraction alone)."""
    units: Mapping[str, tuple[int, DurationUnit]]
    joiner: Pattern
    unit_in_label: Mapping[DurationUnit, Pattern]


@dataclass(frozen=True)
class Dates:
    forms: tuple[Pattern, ...]
    """Groups: `year`, `century`, `month`, `day`, `weekday`, `named_day`, `which_year`, `which_month`, `which_week`,
    `holiday`, `past` (the latest such day), and `nth` or `last` (of the month's days, or of its Mondays)."""
    holidays: Mapping[str, tuple[int, int]]
    """Those with a fixed month and day, written without spaces."""
    months: Mapping[str, int]
    weekdays: Mapping[str, int]
    """Monday is 0."""
    offsets: Mapping[str, int]
    """For `named_day` and the `which_` groups, written without spaces: "tomorrow" and "next" are 1."""
    later_before: Pattern
    later_after: Pattern
    earlier_after: Pattern
    """These three turn a duration into a date: "in", "from now", "ago"."""
    shifted_before: Pattern
    shifted_after: Pattern
    """These two show that another day is meant, in a way that is not read: "the Monday after next"."""
    since_before: Pattern
    since_after: Pattern
    """These two turn a date into a duration: "since", "부터"."""
    other_calendar: Pattern


@dataclass(frozen=True)
class Times:
    forms: tuple[Pattern, ...]
    """Groups: `hour`, `minute`, `to` (minutes before the hour), `period` and `period_first`."""
    hours: Mapping[str, int]
    """Hours with a name, such as noon."""
    minutes: Mapping[str, int]
    periods: Mapping[str, int]
    """For each part of the day, the first of the twelve hours in which it falls."""
    period: Pattern
    """A part of the day that is named apart from the time."""


@dataclass(frozen=True)
class Sentences:
    clause_break: Pattern
    question: Pattern
    request: Pattern
    """A question in form only: "can you make it 7?"."""
    dependent: Pattern
    """A clause that belongs to the question after it: "For gold, what is the fee?"."""
    aside: Pattern
    """A clause whose values are not answers: "I'll tell you tomorrow", "my friend has gold"."""
    is_plain: Callable[[str], bool]
    """Whether a word only carries a value and could not be one: "please", "할게요"."""
    word_before: Pattern
    word_after: Pattern
    """Where a word can begin and end."""
    bare_after: Pattern
    """What follows a number that counts nothing."""
    noun_after: Pattern
    adverb: Pattern
    """A choice with such a name may be said of anything, so it counts only when asked for: "quickly"."""
    remark_after: Pattern
    """Says something about a choice, which is not to choose it: "gold is expensive"."""
    topic_after: Pattern
    """What follows a slot's name when its value comes next: "is", "은"."""
    label_gap: Pattern
    """What can lie between a slot's name and its value."""
    label_gap_after: Pattern
    """What lies between a value and the slot's name that follows it: "for the"."""
    negated_before: Pattern
    negated_after: Pattern


@dataclass(frozen=True)
class Topics:
    """Each pattern but `joint` is searched in one part of a clause, with `#` for the value."""

    stem: Callable[[str], str]
    """What the forms of a word have in common."""
    joint: Pattern
    """Between the parts of a clause: "so", "because"."""
    answering: Pattern
    """Words that go with any answer, and so show no subject: "I'm free", "I think"."""
    answering_by_kind: Mapping[ValueType, Pattern]
    """The same, for one kind of slot: "it cost"."""
    subject: Pattern
    """Its group is the word for what the value is said to be: "the limit is #"."""
    statement: Pattern
    wish: Pattern
    """A statement may be about anything, where a wish or a proposal is about the matter at hand."""
    not_a_count: Pattern
    """A number that names or places something: "at 3", "she is 25"."""
    another: Pattern
    """Speaks of another value of the slot's own kind: "my last appointment was at #", "it's # already"."""


@dataclass(frozen=True)
class Talk:
    """Unless it says otherwise, each is searched in one clause, without its punctuation."""

    verdict: Callable[[str, str], Verdict | None]
    """Given a clause and the question."""
    unsure: Pattern
    """Keeps a message from being a yes or a no."""
    hedge: Pattern
    """Keeps it from being a yes."""
    objection: Pattern
    """Does so too, in a clause beside the yes."""
    negation: Pattern
    further_request: Pattern
    """Asks for something more, which leaves a yes as it is: "send me the address"."""
    is_approving: Callable[[str], bool]
    """Whether a word belongs in a plain yes: "agree", "good", "terms"."""

    cancel: Pattern
    end: Pattern
    stop_word: Pattern
    """Without one, a wish to stop at a yes/no question is only a no."""
    carry_on: Pattern
    restart: Pattern
    repeat: Pattern
    puzzled: Pattern
    """The whole message, with its punctuation: "네?"."""
    skip: Pattern
    nothing: Pattern
    """The whole message, less the asked slot's name."""
    polite_order: Pattern
    """Makes a question an order."""

    small_talk: Pattern
    about_the_question: Pattern
    """Not an answer, even where any sentence would do: "why do you ask?"."""
    willing: Pattern
    choosing: Pattern

    change: Pattern
    amend: Pattern
    """A change that is plainly to the last answer: "I meant"."""
    second_thought: Pattern
    """Between two values, it says that the second is the one."""
    wrong: Pattern
    keep: Pattern
    """Takes `wrong` back: "don't change it"."""
    only_naming: Pattern
    """All that is left of a message that only names a slot."""

    asks_for_a_fact: Pattern
    """In the bot's question. A yes to it may go on to tell more."""
    asks_for_consent: Pattern
    """In the bot's question. Every word beside a yes to it must then be understood."""
    asks_if_right: Pattern
    """In the bot's question, to which "that's wrong" is then a plain no."""
    asks_to_cancel: Pattern
    """In the bot's question, to which "cancel it" is then not about the conversation."""


class Phrase(NamedTuple):
    """A possible free-text value."""

    text: str
    start: int = 0
    certain: bool = True


@dataclass(frozen=True)
class Role:
    """What a slot is for, told from its name. It lets a value be recognised when the slot is not named."""

    types: tuple[ValueType, ...]
    label: Pattern
    cue: Pattern | None = None
    """Searched in a value's clause, with `#` for the value. For free text it is searched in the message, and either
    holds the text in the group `value`, or ends just before the text with the group `article`."""
    hint: Pattern | None = None
    """A weaker cue, which never takes a value from the slot being asked."""
    never: Pattern | None = None
    """Shows that a value is not for this role, even when it is asked."""
    doubt: Pattern | None = None
    """In a value's clause, it shows that the value may be of something else, so the user confirms it."""
    is_usual: Callable[[str], bool] | None = None
    """For free text. Unless the sentence says what it is, a value that is not usual is confirmed first."""
    if_none: str | None = None
    """The value for someone who has none."""
    needs_cue: bool = False
    """Facts about a person: most amounts that someone mentions are not their income."""
    is_past: bool = False
    """Of a date: the thing has happened, so "Monday" is the last one and "May 3" is not the coming one."""


@dataclass(frozen=True)
class Lexicon:
    numbers: Numbers
    money: Money
    durations: Durations
    dates: Dates
    times: Times
    sentences: Sentences
    topics: Topics
    talk: Talk
    roles: Mapping[str, Role]
    prose_label: Pattern
    """In the label of a slot that takes whole sentences."""
    name_label: Pattern
    """In the label of a slot that takes the name of something."""
    kind_names: Mapping[ValueType, tuple[str, ...]]
    """What people call a slot of a kind, whatever its label is."""
    is_gibberish: Callable[[str], bool]
    find_phrases: Callable[[str, Shape], list[Phrase]]
