from django.urls import path
from django.views.i18n import JavaScriptCatalog

from scenarios_app.access import requires
from scenarios_app.studio import views

app_name = "studio"
urlpatterns = [
    path("<int:pk>/", views.workspace, name="workspace"),
    path("<int:pk>/graph.svg", views.svg, name="svg"),
    path("<int:pk>/ask/<slug:name>/", views.ask, name="ask"),
    path("<int:pk>/edit/<slug:name>/", views.edit, name="edit"),
    path("words.js", requires(views.VIEW)(JavaScriptCatalog.as_view(packages=["scenarios_app.studio"])), name="words"),
]
