"""What a language says about lists."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from scenarist.dialog.nlu.patterns import NEVER, Pattern, Words


class ListWords(NamedTuple):
    """A cue is searched in the words that go with an item, where `#` stands for a quantity."""

    quantity: Pattern = NEVER
    """A quantity, in the group `number`. The group `part` is one that is not whole, and `other` is no quantity."""
    counts: Mapping[str, int] = {}
    """Quantities that are not numerals, such as "a" and "a couple of"."""
    cue_follows: bool = False
    """Whether the verb and the quantity usually come after the item."""
    multiple: Pattern = NEVER
    """Multiplies the quantity that the list has. It begins with one of `factors`."""
    factors: Mapping[str, float] = {}
    whole_list: frozenset[str] = frozenset()
    joiner: Pattern = NEVER
    each: Words = ()
    old_count: Pattern = NEVER
    """Around a quantity that is taken back, or that only says which item is meant."""
    in_all: Words = ()
    """Goes with a quantity that only sums up the others."""
    second_thought: Words = ()
    """Between a quantity and the one that replaces it."""

    glued_before: Pattern = NEVER
    """The end of what may come before an item's name with no space."""
    glued_after: Pattern = NEVER
    """What may follow one, beside a quantity, a cue or another name."""
    plurals: Words = ()
    inflection: Pattern = NEVER
    """The endings by which two forms of a name differ."""
    last_named: Pattern = NEVER
    """Stands for the item that was named last."""

    keep: Pattern = NEVER
    instead: Pattern = NEVER
    set_to: Pattern = NEVER
    """The quantity is the new one, whatever the verb: "reduce it to 2"."""
    remove: Pattern = NEVER
    none_of: Pattern = NEVER
    """Removes its own item and not the next: "no cola, and fries"."""
    more: Pattern = NEVER
    change: Pattern = NEVER
    only: Pattern = NEVER
    want: Pattern = NEVER
    negation: Pattern = NEVER
    """With one that no cue explains, the item is not added."""
    restating: Pattern = NEVER
    """A message that says again what was meant: "I said two"."""
    agreeing: Pattern = NEVER
    """A plain yes, with which items that are said back are not ordered again."""
    remove_apart: Pattern = NEVER
    """A removal on the item's unusual side: "take the cola off"."""
    of_something_else: Pattern = NEVER
    """A cue with its own `thing`, which is about how the item is made: "a burger with no onions"."""
    within: Pattern = NEVER
    """Between such a thing and the item that follows it: "no onions on the burger"."""
    swap: Pattern = NEVER
    """The words around an item (`%`) and the one that replaces it (`@`)."""
    asking_for: Pattern = NEVER
    """A question that is an order: "can I get a cola?"."""
    filler: Pattern = NEVER
    courtesy: Pattern = NEVER
    """Goes with an order and changes nothing in it: "for my son"."""
    manner: Pattern = NEVER
    """How an item is to be made or served. Any other word beside its name may make it another thing."""
    remark: Pattern = NEVER
    """Shows that an item is only talked about: "I had the fries"."""
    stands_alone: Callable[[str], bool] = lambda _: False
    """Whether a word's form shows that it is no part of a name beside it."""
    seems_plain: Pattern = NEVER
    """A word of its own that is spelled like a function word with an ending."""
    definite: Pattern = NEVER
    """Speaks of what the list has, and not of more of it. The item's name is blanked with NUL."""

    and_also: Pattern = NEVER
    """The words before or after something that is meant as an item, though it has no quantity."""
    between_names: Pattern = NEVER

    reopen: Pattern = NEVER
    """Wants to add something, and does not say what."""
    everything: Pattern = NEVER
    all_but: Pattern = NEVER
    """Removes all items but those named, each of which is `%`."""
    done: Pattern = NEVER
    """Says that this is all, also after an item."""
    nothing_else: Pattern = NEVER
    """The same, only as a whole answer to "anything else?"."""

    next_page: Pattern = NEVER
    whichever: Words = ()
    """Leaves the choice of a person to the bot."""
    earliest: Pattern = NEVER
    latest: Pattern = NEVER
    from_then: Words = ()
    until_then: Words = ()
    through: Words = ()
    """Between the two ends of a span."""
    parts_of_day: Mapping[tuple[str, str], Words] = {}
    """By its first time, and the first time after it."""
    available: Words = ()
    """The words that go with asking for a free time."""
    either: Words = ()
    """Between two times or items that would both do."""
    taking: Words = ()
    """The words that go with taking a time."""
    busy: Words = ()
    """Shows that a time is named for another reason: "I work until 3"."""
