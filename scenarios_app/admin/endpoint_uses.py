"""An endpoint's pages say what uses it, and one that is in live use cannot be deleted."""

from typing import Any

from django.http import HttpRequest
from unfold.admin import ModelAdmin

from scenarios_app.models import Endpoint
from scenarios_app.uses import uses_of


class ShowsUses(ModelAdmin):  # type: ignore[misc]
    change_form_after_template = "admin/endpoint_uses.html"
    delete_confirmation_template = "admin/endpoint_delete.html"

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        uses = uses_of("endpoint", endpoint.name) if (endpoint := context["original"]) else []
        return super().render_change_form(request, context | {"uses": uses}, *args, **kwargs)

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        return super().render_delete_form(request, context | {"uses": uses_of("endpoint", context["object"].name)})

    def get_deleted_objects(self, objs: list[Endpoint], request: HttpRequest) -> Any:
        """Django deletes nothing while the last of these, what is protected, has a member."""
        *others, protected = super().get_deleted_objects(objs, request)
        live = [use.row for endpoint in objs for use in uses_of("endpoint", endpoint.name) if use.is_live]
        return (*others, [*protected, *live])
