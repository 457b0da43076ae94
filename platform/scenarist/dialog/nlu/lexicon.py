"""The words with which a language is understood. The logic that uses them is shared, and each has a default.

Patterns see lower-case text with single spaces. One named `…_before` is searched in the text that leads up to a value
and ends with `$`; one named `…_after` is matched where the value ends. `Words` are looked for with `has_any`, and
those named `…_between` are all that stands between two values.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.nlu.digits import CLOCK, DIGITS, SIGN_TOKEN, SIGNED, SIGNS
from scenarist.dialog.nlu.lists.words import ListWords
from scenarist.dialog.nlu.patterns import NEVER, Pattern, Words, compiled, each, one_of
from scenarist.dialog.slot_types.duration import DurationUnit

Verdict = Literal["yes", "no"]
Period = Literal["month", "year"]
Shape = Literal["person_name", "address", "name", "unknown"]
"""What a free-text answer should look like. A `name` is that of a thing: a company, a city, a dish."""
EMOJI = r"(?![👍👌✅✔☑🙆👎❌🙅✋🚫])[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d]"
"""All but those that say yes or no."""
CURRENCY_SIGNS = {"$": "USD CAD AUD NZD SGD HKD TWD MXN", "€": "EUR", "£": "GBP", "¥": "JPY CNY", "₩": "KRW"}


@dataclass(frozen=True)
class NumberWords:
    forms: tuple[Pattern, ...] = each(rf"{SIGNED}(?![^\W_])")
    """Groups: `number`, and optionally `minus`, `whole`, `denominator` and `measure` (as in "5kg")."""
    marks: frozenset[str] = frozenset()
    """See `Utterance.matches`."""
    values: Mapping[str, int] = field(default_factory=dict)
    scales: Mapping[str, int] = field(default_factory=dict)
    large: int = 1000
    """The least scale that multiplies a whole group: a thousand, or in Korean ten thousand."""
    points: tuple[str, ...] = ()
    fractions: Mapping[str, Decimal] = field(default_factory=SIGNS.copy)
    spellings: Callable[[str, str, str], list[str]] = lambda before, numeral, after: [numeral]
    """Given the text before, a numeral and the text after: the numeral in full, in each way it may be meant."""
    digit_by_digit: Pattern = NEVER
    """A phone number or a code, spelled out."""
    position: Pattern = NEVER
    """A place in a list. Groups: `number` or `last`."""
    range_between: Words = ("~", "-")
    or_between: Words = ()
    bound_before: Pattern = re.compile("[<>] ?$")
    bound_after: Pattern = NEVER
    """These two make a quantity inexact: "less than", "or more"."""
    difference: Pattern = NEVER
    """Searched with `#` for a count that is added to another: "2 more". With the group `fewer`, it is taken away."""
    measures: Mapping[str, str] = field(default_factory=dict)
    """For each word, the units that it can stand for, parted by spaces and named alike in every language."""
    counter_after: Pattern = NEVER
    """Its group is a measure, or a word that only counts."""
    counter_asked: Pattern = NEVER
    """The same, in a slot's label or question."""
    general_counters: Words = ()
    """Those that do not tell what is counted."""
    figure_ends: tuple[str, ...] = ()
    """Without a digit or such an end, a value may be a name instead: "Ruby Tuesday"."""

    @cached_property
    def token(self) -> Pattern:
        """One digit string or word of a numeral."""
        words = one_of([*self.values, *self.scales, *self.fractions, *self.points])
        return compiled(SIGN_TOKEN, DIGITS, r"\.\d+", words)


class MoneyWords(NamedTuple):
    forms: tuple[Pattern, ...] = each(rf"(?P<currency>[$€£¥₩]) ?{SIGNED}", rf"{SIGNED} ?(?P<currency>[$€£¥₩])")
    """Groups: `number` or `cents` or both, and optionally `minus`, `currency` and `code`."""
    marks: frozenset[str] = frozenset()
    """See `Utterance.matches`."""
    currencies: Mapping[str, str] = CURRENCY_SIGNS
    """For each word or sign, the ISO codes that it can stand for."""
    period_before: Mapping[Period | None, Pattern] = {}
    period_after: Mapping[Period | None, Pattern] = {}
    """None stands for any span but a month or a year."""
    period_in_label: Mapping[Period, Words] = {}
    unsaid_scale: int = 1
    """What people leave out of a sum in the language's own currency, as those who say 500 for 500 ten-thousands."""
    least_sum: int = 0
    """A bare number below it may be said in that way."""
    large_sums: Words = ()
    """In the label of a slot for which any bare number below the scale may be."""
    limits: Words = ()
    """A slot with such a label asks for the most that someone would pay."""
    at_most: Pattern = NEVER
    """Around the `#` of an amount."""
    each_after: Pattern = NEVER
    """Makes an amount or a count one share of several: "40k each"."""


class DurationWords(NamedTuple):
    forms: tuple[Pattern, ...] = ()
    """One part of a duration. Groups: `unit`, and optionally `number` and `fraction`, or `only` (a fraction alone)."""
    marks: frozenset[str] = frozenset()
    """See `Utterance.matches`."""
    units: Mapping[str, tuple[int, DurationUnit]] = {}
    parts_between: Words = ("", ",")
    unit_in_label: Mapping[DurationUnit, Words] = {}


class DateWords(NamedTuple):
    forms: tuple[Pattern, ...] = ()
    """Groups: `year`, `century`, `month`, `day`, `weekday`, `named_day`, `which_year`, `which_month`, `which_week`,
    `holiday`, `past` (the latest such day), and `nth` or `last` (of the month's days, or of its Mondays)."""
    marks: frozenset[str] = frozenset()
    """See `Utterance.matches`."""
    holidays: Mapping[str, tuple[int, int] | Callable[[int], date | None]] = {}
    """Written without spaces. Each is a month and a day, or gives the date in a year."""
    months: Mapping[str, int] = {}
    weekdays: Mapping[str, int] = {}
    """Monday is 0."""
    offsets: Mapping[str, int] = {}
    """For `named_day` and the `which_` groups, written without spaces: "tomorrow" and "next" are 1."""
    later_before: Pattern = NEVER
    later_after: Pattern = NEVER
    earlier_after: Pattern = NEVER
    """These three turn a duration into a date: "in", "from now", "ago".
    The group `now` says that it counts from today."""
    step_before: Pattern = NEVER
    step_after: Pattern = NEVER
    """These two count from a date, and see `@` for each character of a duration. Groups: `earlier`, and `length` or
    `weekday`. With neither, the step is one day. With `weeks_only`, any other length is no step."""
    step_apart: Pattern = NEVER
    """The day after a date that stands earlier in the message, or with the group `earlier`, the day before it."""
    shifted_before: Pattern = NEVER
    shifted_after: Pattern = NEVER
    """These two show that another day is meant, in a way that is not read: "the Monday after next"."""
    since_before: Pattern = NEVER
    since_after: Pattern = NEVER
    """These two turn a date into a duration: "since", "onwards"."""
    articles: tuple[str, ...] = ()
    """With one of these before a weekday, the words after it may say which one is meant."""
    following: tuple[str, ...] = ()
    """A date that opens with one of these may count from the word before it, as "the Friday after" does."""
    related_after: Pattern = NEVER
    """After a weekday, it may count from some day that is not read: "the Friday before my exam"."""
    weekday_between: Words = ()
    """Between a date and the weekday that it falls on, where that is more than a comma."""
    other_calendar: Pattern = NEVER


class TimeWords(NamedTuple):
    forms: tuple[Pattern, ...] = each(CLOCK)
    """Groups: `hour`, `minute`, `to` (minutes before the hour), `period` and `period_first`."""
    marks: frozenset[str] = frozenset()
    """See `Utterance.matches`."""
    hours: Mapping[str, int] = {}
    """Hours with a name, such as noon."""
    minutes: Mapping[str, int] = {}
    periods: Mapping[str, int] = {}
    """For each part of the day, the first of the twelve hours in which it falls."""
    period: Pattern = NEVER
    """A part of the day that is named apart from the time."""
    zone: Pattern = NEVER
    """Searched with `#` for a time. Groups: `zone` for an abbreviation, or `place` for what may be a place's name."""
    zone_names: Mapping[str, str] = {}
    """Everyday names of zones that Babel lacks. An empty zone is the scenario's own: "local"."""


class PeopleWords(NamedTuple):
    term: Pattern = NEVER
    """One part of a party. Groups: `speaker`, `number`, `pair` (it counts twice), `couple` (a pair that the
    speaker is in), `some` (it has no number), `grown`
    (the speaker may be among them) and `all` (a word for the whole party, such as "people"). With
    `goes_on`, the speaker may be the subject of another clause. `extra` is a bare number that is added, and `party`
    is one of `parties`."""
    parties: Mapping[str, int] = {}
    """Words for a whole party of a known size: "alone", "a couple"."""
    joiner: Pattern = NEVER
    """Between two terms. Its group `adding` is a word that says so, where a comma does not."""
    company: Pattern = NEVER
    """Searched with `#` for those whom the speaker comes with. The group `speaker` leaves no doubt of it."""
    subgroups: Sequence[str] = ()
    """A slot with such a label counts only a part of the party."""
    adults: Pattern = NEVER
    children: Pattern = NEVER
    """These two are searched in a slot's label, and the second in a message too. The rest have `#` for a number."""
    adults_counted: Pattern = NEVER
    children_counted: Pattern = NEVER
    age: Pattern = NEVER
    total: Pattern = NEVER
    with_children: Pattern = NEVER
    """A total that holds children, though none may be named: "a family of #"."""


class Neighbour(NamedTuple):
    """A word that touches a value."""

    word: str
    """As it was typed."""
    value: str
    kind: ValueType
    comes_first: bool
    is_plain: bool
    has_capital: bool
    """One that neither the start of a sentence nor the style of the whole message explains."""


class SentenceWords(NamedTuple):
    clause_break: Pattern = compiled(r"[!?;…\n][!?.;\n ]*|[.,] ")
    decoration: Pattern = compiled(EMOJI)
    """What shows a mood and says nothing, so that a clause is read without it."""
    question: Pattern = compiled(r"\?")
    request: Pattern = NEVER
    """A question in form only: "can you make it 7?"."""
    enquiry: Pattern = NEVER
    """Asks whether something can be had, which is to ask for it. Its last group is the last word of that thing."""
    fact_words: Words = ()
    """A question with one wants to be told something: "why", "how much". Any other may propose its values."""
    dependent: Pattern = NEVER
    """A clause that belongs to the question after it: "For gold, what is the fee?"."""
    aside: Pattern = NEVER
    """A clause whose values are not answers: "I'll tell you tomorrow", "my friend has gold"."""
    is_plain: Callable[[str], bool] = lambda word: False
    """Whether a word only carries a value and could not be one: "please", "want"."""
    may_extend: Callable[[Neighbour], bool] = lambda neighbour: not neighbour.is_plain
    """Whether a word that touches a value may be a part of it: "West Virginia", "Pixel 8 Pro"."""
    inflections: Callable[[str], list[str]] = lambda name: []
    """The other forms of a choice's name, if it is an adjective that changes its stem."""
    word_before: Pattern = compiled(r"(?<![^\W_])")
    word_after: Pattern = compiled(r"(?![^\W_])")
    """Where a word can begin and end."""
    is_joined: Callable[[str, str], bool] = lambda word, rest: False
    """Whether a word ends before `rest`, although `word_after` does not say so."""
    bare_after: Pattern = compiled(r"(?! ?[^\W\d_]|%)")
    """What follows a number that counts nothing."""
    noun_after: Pattern = NEVER
    adverbs: Words = ()
    """A choice with such a name may be said of anything, so it counts only when asked for: "quickly"."""
    remark_after: Pattern = NEVER
    """Says something about a choice, which is not to choose it: "gold is expensive"."""
    dictated_after: Pattern = NEVER
    """What asks for the text before it to be written down, or with the group `change`, to replace another."""
    topic_after: Pattern = compiled(" ?[:=] ?")
    """What follows a slot's name when its value comes next: "is"."""
    label_gap: Pattern = compiled("[ :=]{0,3}")
    """What can lie between a slot's name and its value."""
    label_gap_after: Pattern = NEVER
    """What lies between a value and the slot's name that follows it: "for the"."""
    contrast: Pattern = NEVER
    label_aside: Pattern = NEVER
    """Follows a slot's name that only says what a value includes."""
    supposed: Pattern = NEVER
    """In a sentence with `#` for a value that holds only on a condition: "a refund, if you can't replace it"."""
    row_between: Words = ()
    """Joins values that are denied together."""
    negated_before: Pattern = NEVER
    negated_after: Pattern = NEVER


class TopicWords(NamedTuple):
    """Each pattern but `joint` is searched in one part of a clause, with `#` for the value."""

    stem: Callable[[str], str] = lambda word: word[:5]
    """What the forms of a word have in common."""
    joint: Pattern = NEVER
    """Between the parts of a clause: "so", "because"."""
    answering: Pattern = NEVER
    """Words that go with any answer, and so show no subject: "I'm free", "I think"."""
    answering_by_kind: Mapping[ValueType, Pattern] = {}
    """The same, for one kind of slot: "it cost"."""
    subject: Pattern = NEVER
    """Its group is the word for what the value is said to be: "the limit is #"."""
    occasion: Pattern = NEVER
    """The last group of each match is what a date or a time is said to be for: "a taxi for #"."""
    past: Pattern = NEVER
    """Tells what has happened: "I had #"."""
    statement: Pattern = compiled(r"\w")
    wish: Pattern = NEVER
    """A statement may be about anything, where a wish or a proposal is about the matter at hand. By default
    every unknown word makes a statement, so a value beside one is confirmed first."""
    not_a_count: Pattern = NEVER
    """A number that names or places something: "at 3", "she is 25"."""
    not_in_use: Pattern = NEVER
    """Speaks of a phone number or an address that is someone else's, or no longer works."""
    another: Pattern = NEVER
    """Speaks of another value of the slot's own kind: "my last appointment was at #", "it's # already"."""


class ActWords(NamedTuple):
    """Unless it says otherwise, each is searched in one clause, without its punctuation."""

    verdict: Callable[[str, str], Verdict | None] = lambda clause, question: None
    """Given a clause and the question."""
    unsure: Pattern = NEVER
    """Keeps a message from being a yes or a no."""
    hedge: Pattern = NEVER
    """Keeps it from being a yes."""
    objection: Pattern = NEVER
    """Does so too, in a clause beside the yes."""
    negation: Pattern = NEVER
    further_request: Pattern = NEVER
    """Asks for something more, which leaves a yes as it is: "send me the address"."""
    is_approving: Callable[[str], bool] = lambda word: False
    """Whether a word belongs in a plain yes: "agree", "good", "terms"."""

    act_of: Callable[[str], str | None] = lambda clause: None
    """Which of the language's example files the clause is like. See `examples.py`."""
    cancel: Pattern = NEVER
    end: Pattern = NEVER
    """These two and `small_talk` hold the regular forms. All others are examples."""
    stop_words: Words = ()
    """Without one, a wish to stop at a yes/no question is only a no."""
    carry_on: Pattern = NEVER
    restart: Pattern = NEVER
    repeat: Pattern = NEVER
    puzzled: frozenset[str] = frozenset()
    """The whole message, before its question mark: "sorry?"."""
    skip: Pattern = NEVER
    nothing: Pattern = NEVER
    """The whole message, less the asked slot's name."""
    adds_nothing: Pattern = NEVER
    declining: Pattern = NEVER
    """The first matches each part of a no that tells nothing, "not that I can think of", and the second its no."""
    later: Words = ()
    """To a request for a file, it says that none is coming now."""
    none_of: frozenset[str] = frozenset()
    """Words that mean none beside the slot's name: "no gift boxes"."""
    courtesies: frozenset[str] = frozenset()
    polite_order: Words = ()
    """Makes a question an order."""

    small_talk: Pattern = NEVER
    about_the_question: Pattern = NEVER
    """Not an answer, even where any sentence would do: "why do you ask?"."""
    willing: Pattern = NEVER
    choosing: Pattern = NEVER

    change: Pattern = NEVER
    amend: Pattern = NEVER
    """A change that is plainly to the last answer: "I meant"."""
    hesitation: Pattern = NEVER
    """Opens the message, and may bring a change: "oh"."""
    swaps: tuple[Pattern, ...] = ()
    """Searched in the whole message. Groups: `old` and `new`, each perhaps with other words around it."""
    second_thought: Pattern = NEVER
    """Searched after a value, with `#` for the next one. It says that this second one is meant."""
    part_names: Mapping[str, tuple[ValueType, int]] = {}
    """What a part of a value is called, with the type that has it, and 0 for its first part or -1 for its last."""
    wrong: Pattern = NEVER
    keep: Pattern = NEVER
    """Takes `wrong` back: "don't change it"."""
    only_naming: frozenset[str] = frozenset()
    """All that is left of a message that only names a slot."""

    asks_for_a_fact: Pattern = NEVER
    """In the bot's question. A yes to it may go on to tell more."""
    asks_for_consent: Words = ()
    """In the bot's question. Every word beside a yes to it must then be understood."""
    same_as: Pattern = NEVER
    """The words of an answer that points to an earlier one, apart from that one's name."""
    same_place: Pattern = NEVER
    asks_for_a_wish: Words = ()
    """In the bot's question, which something that has happened then does not answer."""
    asks_for_trouble: Words = ()
    in_order: Pattern = NEVER
    """In the bot's question, and after a choice that then does not answer it: "the toilet is fine"."""
    asks_if_right: Words = ()
    """In the bot's question, to which "that's wrong" is then a plain no."""
    asks_to_cancel: Words = ()
    """In the bot's question, to which "cancel it" is then not about the conversation."""


class TextValue(NamedTuple):
    """A possible free-text value."""

    text: str
    start: int = 0
    certain: bool = True
    leftover: Sequence[str] = ()
    """The words of its clause that do not merely carry a value."""
    is_touched: bool = False
    """Whether a word that may be a part of it stands next to it."""
    is_attached: bool = False
    """Whether the clause reads as one longer phrase, of which it is a part: "Problem with login"."""
    is_familiar: bool = False
    """Whether it is a usual name of a person or a company."""
    is_full_name: bool = False
    """Whether it is written as a person's first and last name, and could hardly be anything else."""
    is_wanted: bool = False
    """Whether its clause asks for it or looks for it, which nobody does with a fact about themselves."""
    is_place: bool = False
    """Whether it is better known as a city or a country."""


def whole_lines(text: str, shape: Shape) -> list[TextValue]:
    """Nothing tells a value from the sentence around it, so only what is written as a full name is certain."""
    lines = re.finditer(r"\w(?:.*\w)?", text)
    return [TextValue(line[0], line.start(), certain=" " in line[0] and line[0].istitle()) for line in lines]


class RoleWords(NamedTuple):
    """How a label suggests a role (see `format.roles`), and a sentence shows that a value is for it."""

    words: Sequence[str] = ()
    """Anywhere in the label."""
    heads: Sequence[str] = ()
    """At its end, but for `label_tails`: "Loss date", and not "Weight loss consultation date"."""
    names: Sequence[str] = ()
    """The whole label."""
    cue: Pattern | None = None
    """Searched in a value's clause, with `#` for the value. For free text it is searched in the message, and either
    holds the text in the group `value`, or ends just before the text with the group `article`."""
    hint: Pattern = NEVER
    """A weaker cue, which never takes a value from the slot being asked. For a name, it is searched in the message."""
    never: Pattern = NEVER
    """Shows that a value is not for this role, even when it is asked."""
    doubt: Words = ()
    """In a value's clause, it shows that the value may be of something else, so the user confirms it."""
    parts: tuple[Pattern, ...] = ()
    """Each announces one part of the value in its group `value`, in the order that they are written in."""
    between_parts: str = " "
    is_usual: Callable[[str], bool] | None = None
    """For free text. Unless the sentence says what it is, a value that is not usual is confirmed first."""
    if_none: str | None = None
    """The value for someone who has none."""


class SlotWords(NamedTuple):
    roles: Mapping[str, RoleWords] = {}
    label_tails: Sequence[str] = ()
    """Last words of a label that say only what type it is: "date"."""
    moments: Words = ()
    """With one in its label, a text slot may be for a date, a time or a length of time."""
    kind_names: Mapping[ValueType, tuple[str, ...]] = {}
    """What people call a slot of a kind, whatever its label is."""
    same_labels: Sequence[Words] = ()
    """A slot whose label is one of a row, perhaps with a word for "number", goes by all of them."""
    number_labels: Words = ()
    for_questions: Words = ()
    """With one in its wording, a slot for sentences may be answered with a question."""
    for_reasons: Words = ()
    """With one of these, its answer may say that the user wants to cancel something."""
    other_choice: Words = ()
    """The names of a choice that stands for all that are not listed."""
    email_signs: Mapping[str, str] = {}
    """The words that are dictated for an address's signs."""
    flat_words: Words = ()
    """With only these and numbers, an address lacks its street."""
    person_labels: Callable[[str], list[str]] = lambda label: []
    """What else people call a slot for a person's name that has this label."""
    is_of_kind: Callable[[str, str], bool] = lambda text, label: True
    """Whether a text may name the kind of thing that a label asks for. If not, it is confirmed first."""


class PolarityWords(NamedTuple):
    yes_word: Pattern = NEVER
    no_word: Pattern = NEVER
    """These two open a message, and mean the same at any question."""
    plain_yes: Pattern = NEVER
    """A yes that is not also said in mockery or to move on, as "sure" and "ok" are."""
    undoing: Pattern = NEVER
    """A verb that ends or takes back what the user has, such as a booking or an account."""
    taking_back: Pattern = NEVER
    """Such a verb that fits any task, with its ending."""
    asks_for_changes: Pattern = NEVER
    """Of any kind: "is anything wrong?". "Shall I change it to Friday?" is a confirmation."""
    offers_an_extra: Pattern = NEVER

    not_undoing: Pattern = NEVER
    leaving_as_is: Pattern = NEVER
    going_on: Pattern = NEVER
    """Takes the thing itself: "book it"."""
    proceeding: Pattern = NEVER
    """Takes whatever was proposed: "go ahead"."""
    approving: Pattern = NEVER
    dismissing: Pattern = NEVER


class PriceWords(NamedTuple):
    price: Pattern = NEVER
    """Asks what something costs."""
    total: Pattern = NEVER
    """Asks for a sum, and never for one choice's price."""
    price_list: Pattern = NEVER
    filler: Pattern = NEVER
    """The other words of such a question."""
    supposing: Pattern = NEVER
    """Asks about another order than the one that is there: "how much without the cola?"."""

    @property
    def asking(self) -> tuple[Pattern, ...]:
        return self.price, self.total, self.price_list


class PeriodWords(NamedTuple):
    events: Mapping[str, Pattern] = {}
    """What happens at an end of a period, in a slot's wording or in a message. Every language has the same keys."""
    event_follows: bool = False
    """Whether a sentence names the event after its date."""
    nights: Pattern = NEVER
    """In a length of time."""
    until: Pattern = NEVER
    """Makes the value at `#` the finish, whatever the verb is."""
    day_after: Pattern = NEVER
    length_after: Pattern = NEVER
    """Where "the 3rd" and "3 days" are one phrase, these two follow it and say which it is."""
    extension: Pattern = NEVER
    """Around a length, which `#` follows: it is added to the finish, or with the group `shorter` taken from it."""
    from_start: Pattern = NEVER
    """The day after the first, or with the group `same` that very day."""


class Lexicon(NamedTuple):
    numbers: NumberWords = NumberWords()
    money: MoneyWords = MoneyWords()
    durations: DurationWords = DurationWords()
    dates: DateWords = DateWords()
    times: TimeWords = TimeWords()
    sentences: SentenceWords = SentenceWords()
    topics: TopicWords = TopicWords()
    acts: ActWords = ActWords()
    slots: SlotWords = SlotWords()
    is_gibberish: Callable[[str], bool] = lambda text: False
    find_phrases: Callable[[str, Shape], list[TextValue]] = whole_lines
    people: PeopleWords = PeopleWords()
    lists: ListWords = ListWords()
    prices: PriceWords = PriceWords()
    polarity: PolarityWords = PolarityWords()
    periods: PeriodWords = PeriodWords()
