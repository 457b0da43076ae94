from django.urls import include, path

from sessions_app.views import demo, erasure

urlpatterns = [
    path("", include("logs_app.views.urls")),
    path("sessions/erase/", erasure.erase_user, name="erase-user"),
    path("demo/", demo.start, name="demo-start"),
    path("sessions/<uuid:uuid>/erase/", erasure.erase_session, name="erase-session"),
    path("sessions/<uuid:uuid>/demo/", demo.demo, name="demo"),
    path("sessions/<uuid:uuid>/demo/feed/", demo.feed, name="demo-feed"),
    path("sessions/<uuid:uuid>/demo/say/", demo.say, name="demo-say"),
]
