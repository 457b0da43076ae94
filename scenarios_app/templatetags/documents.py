from django import template

from scenarios_app.editors import show_editor
from scenarios_app.models import Publishable

register = template.Library()
register.filter("editor", show_editor)
register.filter("page", Publishable.page)
