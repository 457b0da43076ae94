from django.urls import path

from logs_app.views import accesses, analytics, impact, misunderstood, session, sessions

urlpatterns = [
    path("sessions/", sessions.sessions, name="sessions"),
    path("sessions/look-up/", sessions.look_up, name="look-up"),
    path("sessions/export/", sessions.export_filtered, name="export-sessions"),
    path("access/", accesses.accesses, name="access-record"),
    path("access/verification/", accesses.verification, name="access-verification"),
    path("analytics/", analytics.index, name="analytics"),
    path("analytics/<str:slug>/", analytics.analytics, name="analytics-of"),
    path("analytics/<str:slug>/misunderstood/", misunderstood.misunderstood, name="misunderstood"),
    path("analytics/<str:slug>/examples/", misunderstood.add_example, name="add-example"),
    path("impact/<int:pk>/", impact.impact, name="impact"),
    path("impact/reports/<int:pk>/<int:place>/", impact.examples, name="impact-examples"),
    path("sessions/<uuid:uuid>/", session.session, name="session"),
    path("sessions/<uuid:uuid>/feed/", session.feed, name="session-feed"),
    path("sessions/<uuid:uuid>/path/", session.path, name="session-path"),
    path("sessions/<uuid:uuid>/verification/", session.verification, name="session-verification"),
    path("sessions/<uuid:uuid>/reveal/", session.reveal, name="reveal"),
    path("sessions/<uuid:uuid>/export/", sessions.export_one, name="export-session"),
]
