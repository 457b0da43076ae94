"""The drafts' rows without their ids, so that two ways of writing them can be compared."""

from collections import Counter

from scenarios_app.models import Intent, Node, Slot, Transition

RELATIONS = {Node: ["slots__name"], Slot: [], Intent: [], Transition: ["source__name", "position", "target__name"]}


def all_rows():
    return [
        Counter(model.objects.values_list("scenario__slug", "name", "details", *model.columns.values(), *relations))
        for model, relations in RELATIONS.items()
    ] + [Counter(Transition.objects.values_list("source__name", "path", "target__name"))]
