"""An estimate of how well a draft's intents are told apart, from its own examples."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from django.utils.translation import gettext as _

from scenarios_app.drafts import AnyDocument, author_language
from scenarios_app.faq.sheet import wording
from scenarios_app.models import Scenario
from scenarios_app.publish import live_library
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.problems import Path
from scenarist.dialog.nlu.targets import MANY_EXAMPLES, SCENARIO, Twins, examples_of, label_of, twins_of

if TYPE_CHECKING:
    from scenarist.dialog.nlu.intents import IntentMatcher

FEW = 20  # trials; with fewer, one example moves a share by five points
MAX_CONFUSIONS, MAX_EXAMPLES = 100, 3
MAX_TRIALS = 1500  # each takes a few milliseconds
SAME_QUESTION = 0.7  # nine in ten pairs of real questions that are this alike mean the same
SAME_WORDING = 0.85  # reported even if every trial of both was right, since a sample may have been lucky
WRONG = 2  # a wrong answer is enough to report a pair, and a wrong first button only when it happens twice

Pair = tuple[str, str]
Examples = dict[str, list[str]]


class Estimate(NamedTuple):
    matcher: str
    right: int
    offered: int
    wrong: int
    missed: int
    untried: int
    """Intents with one example, which cannot be left out."""
    confusions: list[tuple[Pair, list[str]]]
    """Pairs of intents, with the examples of either that were taken for the other. The worst come first."""

    @property
    def trials(self) -> int:
        return self.right + self.offered + self.wrong + self.missed


_estimates: WeakKeyDictionary["IntentMatcher", Estimate] = WeakKeyDictionary()
"""Drafts with the same examples share a matcher, so an edit of an answer costs no new trials."""


def estimate(document: AnyDocument) -> Estimate | None:
    """Each example is matched as if it were not there. None if there are not two intents to tell apart."""
    if len(examples := _examples(document)) < 2:
        return None
    matcher = _matcher(document, examples)
    if (found := _estimates.get(matcher)) is None or found.matcher != matcher.name:
        found = _estimates[matcher] = _try_examples(document, examples, matcher)
    return found


def prepare_matcher(document: AnyDocument) -> None:
    """Starts to encode many examples in the background, so that the test chat and the estimate wait less."""
    if sum(map(len, (examples := _examples(document)).values())) > MANY_EXAMPLES:
        threading.Thread(target=lambda: _matcher(document, examples).prepare(), name="matcher", daemon=True).start()


def _examples(document: AnyDocument) -> Examples:
    return examples_of(document, {slug: each.title for slug, each in live_library(document).items()})


def _twins(document: AnyDocument) -> Twins:
    return twins_of(document) if isinstance(document, Assistant) else ()


def _matcher(document: AnyDocument, examples: Examples) -> "IntentMatcher":
    from scenarist.dialog.nlu.intents import matcher_for  # loads numpy

    return matcher_for(examples, document.language, _twins(document))


def _try_examples(document: AnyDocument, examples: Examples, matcher: "IntentMatcher") -> Estimate:
    # It does not matter which of two entries with one answer is chosen.
    meanings = {name: name for name in examples} | {name: group[0] for group in _twins(document) for name in group}
    outcomes, confused, harm = defaultdict[str, list[str]](list), defaultdict[Pair, list[str]](list), Counter[Pair]()
    trials = matcher.leave_one_out(MAX_TRIALS)
    for name, example, match in trials:
        found, own = [meanings[each] for each in match.names], meanings[name]
        if match.sure:
            outcomes[name].append("right" if found[0] == own else "wrong")
        else:
            outcomes[name].append("offered" if own in found else "missed")
        if found and found[0] != own:
            confused[pair := _pair(name, match.names[0])].append(example)
            harm[pair] += WRONG if match.sure else 1
    told_apart = {name for name, own in outcomes.items() if set(own) == {"right"}}
    for pair in _nearly_the_same(document, examples, told_apart):
        if meanings[pair[0]] != meanings[pair[1]]:
            harm[pair] += WRONG
    counts = Counter(each for own in outcomes.values() for each in own)
    used = {each.match.by for each in trials} or {matcher.name}  # n-grams, while an endpoint is down
    return Estimate(
        matcher.name if matcher.name in used else min(used),
        untried=sum(len(own) < 2 for own in examples.values()),
        confusions=[(pair, confused[pair]) for pair, weight in harm.most_common() if weight > 1],
        **{each: counts[each] for each in ("right", "offered", "wrong", "missed")},
    )


def _nearly_the_same(document: AnyDocument, examples: Examples, told_apart: set[str]) -> Iterator[Pair]:
    """Those that share a phrasing, and each question with its nearest. Trials miss an entry with no other phrasing."""
    from scenarist.dialog.nlu.intents import similarities

    owners: dict[str, str] = {}
    for name, texts in examples.items():
        for text in map(wording, texts):
            if owners.setdefault(text, name) != name:
                yield _pair(owners[text], name)
    names = [name for name in examples if name in document.intents]
    if len(names) > 1:
        nearness = similarities([label_of(name, document.intents[name]) for name in names], document.language)
        nearness.flat[:: len(names) + 1] = 0
        nearest = zip(names, nearness.argmax(axis=1), nearness.max(axis=1), strict=True)
        for pair, near in {_pair(name, names[at]): near for name, at, near in nearest}.items():
            if near >= (SAME_WORDING if told_apart.issuperset(pair) else SAME_QUESTION):
                yield pair


def _pair(one: str, other: str) -> Pair:
    return min(one, other), max(one, other)


def accuracy_report(document: AnyDocument, most: int = MAX_CONFUSIONS) -> dict[str, Any]:
    """For the studio and the publishing page."""
    found = estimate(document)
    report: dict[str, Any] = {"shares": [], "notes": [], "confusions": [], "more": 0}
    if found is None:
        return report | {"headline": _("There is nothing to tell apart yet.")}
    sides = _sides(document)
    report["confusions"] = [
        {"sides": [sides[name] for name in pair], "examples": examples[:MAX_EXAMPLES]}
        for pair, examples in found.confusions[:most]
    ]
    report["more"] = max(0, len(found.confusions) - most)
    if not found.trials:
        report["notes"].append(_("Give each a few other phrasings. They make the bot better, and let it be measured."))
        return report | {"headline": _("There are too few examples for an estimate.")}
    counts = [
        (_("Understood at once"), found.right),
        (_("Among the buttons offered"), found.offered),
        (_("Taken for another"), found.wrong),
        (_("Not understood"), found.missed),
    ]
    report["shares"] = [(label, round(100 * count / found.trials)) for label, count in counts]
    method = _(
        "Each of %(count)s examples was matched as if it were not there (matcher: %(matcher)s). The estimate is "
        "closest when the examples vary as people's messages do."
    )
    report["notes"].append(method % {"count": f"{found.trials:,}", "matcher": found.matcher})
    if found.trials < FEW:
        report["notes"].append(_("With so few examples, this is only a rough guide."))
    if found.untried:
        note = _("Not counted, because they have only one phrasing: %(count)s.")
        report["notes"].append(note % {"count": f"{found.untried:,}"})
    return report | {"headline": _("About %(share)s%% understood at once") % {"share": report["shares"][0][1]}}


def _sides(document: AnyDocument) -> dict[str, dict[str, str | Path]]:
    """The title and the place of each of the matcher's names."""
    describer = Describer(document, author_language())
    sides = {name: (describer.member("intents", name), ("intents", name)) for name in document.intents}
    members = document.scenarios if isinstance(document, Assistant) else []
    titles = dict(Scenario.objects.filter(slug__in=[each.scenario for each in members]).values_list("slug", "name"))
    listed = {
        SCENARIO + each.scenario: (titles.get(each.scenario) or each.scenario, ("scenarios", index, "examples"))
        for index, each in enumerate(members)
    }
    return {name: {"title": title, "path": path} for name, (title, path) in (sides | listed).items()}
