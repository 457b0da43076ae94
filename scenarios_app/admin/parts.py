"""The lists of every draft's nodes, slots, intents and transitions. Each row links to its part in the studio."""

import json
import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Prefetch, QuerySet, TextField
from django.db.models.functions import Coalesce
from django.db.models.lookups import IRegex
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.contrib.filters.admin import BooleanRadioFilter, DropdownFilter

from scenarios_app.access import requires
from scenarios_app.drafts import author_language
from scenarios_app.models import Assistant, Intent, Node, Scenario, Slot, Transition
from scenarist.dialog.actions import ACTIONS
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.format import nodes, scenario, slots
from scenarist.dialog.format.fields import specs
from scenarist.dialog.nlg.conditions import describe_condition
from scenarist.dialog.slot_types import SLOT_TYPES

VIEW, VIEW_ASSISTANT = "scenarios_app.view_scenario", "scenarios_app.view_assistant"
ID = re.compile("[0-9]{1,18}")  # a longer number overflows the database's integers
LINK = '<a class="sc-link" href="{}">{}</a>'


class InJsonValues(IRegex):
    """Whether JSON text holds the term outside its keys. A key is a string that a colon follows."""

    def get_prep_lookup(self) -> str:
        term = re.escape(json.dumps(self.rhs, ensure_ascii=False)[1:-1])
        return term + r'([^"\\]|\\.)*("[^:]|$)'


TextField.register_lookup(InJsonValues, "in_json_values")


class ChoiceFilter(DropdownFilter):  # type: ignore[misc]
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = [value for value, _title in self.lookup_choices if value == self.value()]
        return queryset.filter(**{f"{self.parameter_name}__in": chosen}) if self.value() else queryset


class ScenarioFilter(ChoiceFilter):
    title, parameter_name = _("scenario"), "scenario__slug"

    def lookups(self, request: HttpRequest, model_admin: ModelAdmin) -> list[tuple[str, str]]:
        return [(row.slug, str(row)) for row in Scenario.objects.only("slug", "name").order_by("name")]


class AssistantFilter(ChoiceFilter):
    title, parameter_name = _("assistant"), "assistant__slug"

    def lookups(self, request: HttpRequest, model_admin: ModelAdmin) -> list[tuple[str, str]]:
        rows = Assistant.objects.only("slug", "name").order_by("name") if request.user.has_perm(VIEW_ASSISTANT) else ()
        return [(row.slug, str(row)) for row in rows]


class SlotTypeFilter(ChoiceFilter):
    title, parameter_name = _("kind of value"), "value_type"

    def lookups(self, request: HttpRequest, model_admin: ModelAdmin) -> list[tuple[str, str]]:
        return [(name, each.title(author_language())) for name, each in SLOT_TYPES.items()]


class PartAdmin(ModelAdmin):  # type: ignore[misc]
    """Only the list is served, because every write passes `drafts.save_draft`."""

    list_display_links = actions = None
    list_filter_submit = True
    list_per_page = 50
    show_add_link = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ["scenario__slug", "position"]
    related_filters: dict[str, StrOrPromise] = {}
    """The relations by which other lists link to this one, each with the notice that it then shows."""

    def get_urls(self) -> list[URLPattern]:
        return [path("", requires(VIEW)(self.changelist_view), name=f"scenarios_app_{self.opts.model_name}_changelist")]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(VIEW)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return bool(
            ID.fullmatch(value) if lookup in self.related_filters else super().lookup_allowed(lookup, value, request)
        )

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request).select_related("scenario").defer("scenario__details")
        return rows.prefetch_related("scenario__slots")

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        """`details` has the keys with no column, so a new field of the format is searched too."""
        return ["name", "details__in_json_values", "scenario__name", *self.search_fields]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        for name, notice in self.related_filters.items():
            related = self.opts.get_field(name).related_model.objects
            if ID.fullmatch(pk := request.GET.get(name, "")) and (row := related.filter(pk=pk).first()):
                text = notice % {"name": row, "scenario": row.scenario}
                messages.info(request, format_html("{} " + LINK, text, "?", _("Show everything")))
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    @admin.display(description=_("Name"), ordering="name")
    def part(self, row: Node | Slot | Intent) -> str:
        name = row.name if str(row) != row.name else ""
        return format_html('{}<div class="sc-code sc-muted" style="min-width: 22ch">{}</div>', _links([row]), name)

    @admin.display(description=_("Scenario"), ordering="scenario__name")
    def owner(self, row: Node | Slot | Transition) -> str:
        return _excerpt(str(row.scenario))


@admin.register(Node)
class NodeAdmin(PartAdmin):
    list_display = ["part", "owner", "says", "asks_for", "incoming_count"]
    list_filter = [ScenarioFilter, ("terminal", BooleanRadioFilter)]
    search_fields = ["label", "message"]
    related_filters = {"slots": _("The nodes that ask for “%(name)s” in “%(scenario)s”.")}

    def get_queryset(self, request: HttpRequest) -> Any:
        asked = Prefetch("slots", Slot.objects.select_related("scenario").defer("scenario__details"))
        incoming = Prefetch("incoming", Transition.objects.only("target"))
        return super().get_queryset(request).prefetch_related(asked, incoming)

    @admin.display(description=_("Message"))
    def says(self, node: Node) -> str:
        return _template(node.scenario, node.message)

    @admin.display(description=_("Asks for"))
    def asks_for(self, node: Node) -> str:
        return _links(node.slots.all())

    @admin.display(description=_("Transitions to it"))
    def incoming_count(self, node: Node) -> str:
        return _count_link(len(node.incoming.all()), "transition", target=node.pk)


@admin.register(Slot)
class SlotAdmin(PartAdmin):
    list_display = ["part", "owner", "kind", "asks", "node_count"]
    list_filter = [ScenarioFilter, SlotTypeFilter, ("sensitive", BooleanRadioFilter)]
    search_fields = ["label", "value_type", "question"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related(Prefetch("nodes", Node.objects.only("pk")))

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Slot], search_term: str) -> Any:
        """A slot is also found by its type's title, which is not stored."""
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        term, language = search_term.strip().casefold(), author_language()
        types = [name for name, each in SLOT_TYPES.items() if term and term in each.title(language).casefold()]
        return found | queryset.filter(value_type__in=types) if types else found, may_repeat

    @admin.display(description=_("kind of value"), ordering="value_type")
    def kind(self, slot: Slot) -> str:
        title, personal = SLOT_TYPES[slot.value_type].title(author_language()), capfirst(_("personal data"))
        return format_html('{} <span class="sc-badge sc-warn">{}</span>', title, personal) if slot.sensitive else title

    @admin.display(description=_("question"))
    def asks(self, slot: Slot) -> str:
        return _template(slot.scenario, slot.question)

    @admin.display(description=_("Nodes that ask"))
    def node_count(self, slot: Slot) -> str:
        return _count_link(len(slot.nodes.all()), "node", slots=slot.pk)


@admin.register(Intent)
class IntentAdmin(PartAdmin):
    list_display = ["part", "belongs_to", "examples", "answers"]
    search_fields = ["label", "description", "answer", "assistant__name"]
    list_filter = [ScenarioFilter, AssistantFilter]
    ordering = [Coalesce("scenario__slug", "assistant__slug"), "position"]  # type: ignore[list-item]

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request).select_related("assistant").defer("assistant__details")
        return rows if request.user.has_perm(VIEW_ASSISTANT) else rows.filter(assistant=None)

    @admin.display(description=_("Scenario or assistant"), ordering=Coalesce("scenario__name", "assistant__name"))
    def belongs_to(self, intent: Intent) -> str:
        return _excerpt(str(intent.owner))

    @admin.display(description=_("Examples"))
    def examples(self, intent: Intent) -> str:
        return _excerpt(" · ".join(json.loads(intent.details).get("examples", [])) or intent.description)

    @admin.display(description=_("answer"))
    def answers(self, intent: Intent) -> str:
        return _template(intent.scenario, intent.answer)


@admin.register(Transition)
class TransitionAdmin(PartAdmin):
    list_display = ["transition", "owner", "from_node", "condition", "to_node"]
    list_filter = [ScenarioFilter]
    search_fields = ["source__name", "source__label", "target_name", "target__label"]
    ordering = ["scenario__slug", "source__position", "path", "position"]
    related_filters = {"target": _("The transitions that lead to “%(name)s” in “%(scenario)s”.")}

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("source", "target")

    @admin.display(description=_("Name"), ordering="name")
    def transition(self, row: Transition) -> str:
        title = row.name or _("Rule %(number)s") % {"number": row.position + 1}
        if row.path and (field := specs(nodes.Node)[json.loads(row.path)[0]].title):
            title = field(author_language())
        return format_html(LINK, row.get_absolute_url(), title)

    @admin.display(description=_("From node"), ordering="source__name")
    def from_node(self, row: Transition) -> StrOrPromise:
        return _excerpt(str(row.source)) if row.source else _("Every node")

    @admin.display(description=_("Condition"))
    def condition(self, row: Transition) -> str:
        if row.path:
            return ""
        rule = nodes.Transition.model_validate(Transition.to_json(vars(row)))
        return _excerpt(describe_condition(rule.condition, _with_slots(row.scenario, row.details), author_language()))

    @admin.display(description=_("Leads to"), ordering="target_name")
    def to_node(self, row: Transition) -> str:
        if row.target:
            return _excerpt(str(row.target))
        if row.target_name:
            return format_html('{} <span class="sc-badge sc-bad">{}</span>', row.target_name, _("No such node"))
        return ACTIONS[row.action].title(author_language()) if row.action else ""


def _with_slots(row: Scenario | None, text: str) -> scenario.Scenario:
    """A document with only the slots that `text` names: enough to word it, with no draft loaded for each row."""
    named = {slot.name: Slot.to_json(vars(slot)) for slot in (row.slots.all() if row else ()) if slot.name in text}
    return scenario.Scenario.model_construct(slots={name: slots.Slot(**slot) for name, slot in named.items()})


def _template(row: Scenario | None, template: str) -> str:
    return _excerpt(Describer(_with_slots(row, template), author_language()).text(template))


def _links(rows: Iterable[Node | Slot | Intent]) -> str:
    return format_html_join(", ", LINK, ((row.get_absolute_url(), row) for row in rows))


def _count_link(count: int, model_name: str, **query: int) -> str:
    address = reverse(f"admin:scenarios_app_{model_name}_changelist", query=query)
    return format_html(LINK, address, count) if count else "0"


def _excerpt(text: str) -> str:
    return format_html('<span class="sc-typed">{}</span>', Truncator(" ".join(text.split())).chars(120))
