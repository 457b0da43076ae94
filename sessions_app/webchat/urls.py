from django.urls import re_path

from sessions_app.webchat import admin_views, api, views

LINK = r"^chat/(?P<address>[0-9a-f]{1,64})"

urlpatterns = [
    re_path(rf"{LINK}/turns/$", api.Turns.as_view()),
    re_path(rf"{LINK}/messages/$", api.Messages.as_view()),
    re_path(rf"{LINK}/sessions/$", api.Sessions.as_view()),
    re_path(rf"{LINK}/embed\.js$", views.embed_script, name="web-chat-embed"),
    re_path(rf"{LINK}/$", views.chat_page, name="web-chat"),
    re_path(rf"{LINK}$", views.chat_page),
    re_path(r"^chat/", views.chat_page, {"address": ""}),
    re_path(
        r"^admin/web-chat/(?P<kind>scenario|assistant)/(?P<pk>[0-9]{1,18})/$",
        admin_views.link_page,
        name="web-chat-link",
    ),
]
