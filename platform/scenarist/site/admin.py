"""Users and roles, in the theme."""

from typing import Any

from axes.utils import reset
from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Count, Model, QuerySet
from django.http import HttpRequest
from django.urls import re_path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.defaults import page_not_found
from unfold import forms as themed
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldBooleanSwitchWidget

from scenarios_app.admin.access import AdministratorsOnly
from scenarist.site.roles import GRANTED, ROLES

VERBS = {"view": _("View"), "add": _("Add"), "change": _("Change"), "delete": _("Delete"), "publish": _("Publish")}


def role_name(group: Group) -> str:
    return str(ROLES[group.name].title) if group.name in ROLES else group.name


@admin.display(description=_("Permissions"))
def role_purpose(group: Group) -> str:
    return str(ROLES[group.name].purpose) if group.name in ROLES else ""


class CheckboxesField(forms.ModelMultipleChoiceField[Any]):
    widget = UnfoldAdminCheckboxSelectMultipleWidget

    def label_from_instance(self, obj: Group | Permission) -> str:
        if isinstance(obj, Group):
            return ": ".join(filter(None, (role_name(obj), role_purpose(obj))))
        verb, _separator, model = obj.codename.partition("_")
        if verb in VERBS and model == obj.content_type.model:
            return f"{capfirst(obj.content_type.name)}: {VERBS[verb]}"
        return gettext(obj.name)


def _used_permissions() -> QuerySet[Permission]:
    """Django makes four for every table, and most of those are never checked here."""
    declared = [codename for model in apps.get_models() for codename, _name in model._meta.permissions]
    in_roles = [name.partition(".")[2] for name in GRANTED]
    return Permission.objects.filter(
        codename__in=[*declared, *in_roles, "view_delivery", "change_delivery"]
    ).select_related("content_type")


# Django's "view on site" would tell any user the address of any row, and a link's address is a secret.
admin.site.extra_urls = lambda: [re_path("^r/", page_not_found, {"exception": None})]  # type: ignore[attr-defined]
admin.site.unregister([User, Group])
Group._meta.verbose_name, Group._meta.verbose_name_plural = _("role"), _("roles")


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User], AdministratorsOnly):
    form, add_form = themed.UserChangeForm, themed.UserCreationForm
    change_password_form = themed.AdminPasswordChangeForm
    add_form_template = None
    list_display = ["username", "email", "roles", "is_active", "last_login"]
    list_filter = []
    filter_horizontal = []
    actions = ["unlock"]
    readonly_fields = ["password_link"]
    fieldsets = [
        (None, {"fields": ["username", "password_link", "groups", "is_superuser", "is_active"]}),
        (_("Personal info"), {"fields": ["first_name", "last_name", "email"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "groups", "is_superuser"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if db_field.name == "groups":
            return CheckboxesField(Group.objects.order_by("pk"), label=_("Roles"), required=False)
        if db_field.name == "is_superuser":
            purpose = _("May do everything, and alone manages users, API keys and endpoints.")
            return forms.BooleanField(
                label=_("Administrator"), help_text=purpose, required=False, widget=UnfoldBooleanSwitchWidget
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_form(self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if obj == request.user:  # so that one administrator always remains
            for name in ("is_active", "is_superuser"):
                form.base_fields[name].disabled = True
        return form

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False  # it would take their part of the history with it; they are made inactive instead

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True  # the admin is all that a user logs in to
        super().save_model(request, obj, form, change)

    def response_add(self, request: HttpRequest, obj: User, post_url_continue: str | None = None) -> Any:
        """Back to the list, since the roles are already chosen."""
        return AdministratorsOnly.response_add(self, request, obj, post_url_continue)

    @admin.display(description=_("Password"))
    def password_link(self, user: User) -> str:
        address = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a class="sc-link" href="{}">{}</a>', address, _("Change password"))

    @admin.display(description=_("Roles"))
    def roles(self, user: User) -> str:
        return gettext("Administrator") if user.is_superuser else ", ".join(map(role_name, user.groups.all()))

    @admin.action(description=_("Let them try to log in again now"), permissions=["change"])
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            reset(username=user.username)
        self.message_user(request, _("Their failed logins are forgotten."))


@admin.register(Group)
class RoleAdmin(AdministratorsOnly):
    list_display = ["role", role_purpose, "members"]
    readonly_fields = ["role"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        return Group.objects.annotate(member_count=Count("user")).order_by("pk")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "permissions":
            return CheckboxesField(_used_permissions(), label=_("Permissions"), required=False)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> list[str]:
        return ["role" if obj and obj.name in ROLES else "name", "permissions"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.name in ROLES)

    @admin.display(description=_("Role"))
    def role(self, group: Group) -> str:
        return role_name(group)

    @admin.display(description=_("Users"))
    def members(self, group: Any) -> int:
        return int(group.member_count)
