from django.urls import re_path

from sessions_app.webchat import api, link_page, pages

LINK = r"^chat/(?P<address>[0-9a-f]{1,64})"

urlpatterns = [
    re_path(rf"{LINK}/turns/$", api.Turns.as_view()),
    re_path(rf"{LINK}/messages/$", api.Messages.as_view()),
    re_path(rf"{LINK}/sessions/$", api.Sessions.as_view()),
    re_path(rf"{LINK}/embed\.js$", pages.embed_script, name="web-chat-embed"),
    re_path(rf"{LINK}/$", pages.chat_page, name="web-chat"),
    re_path(rf"{LINK}$", pages.chat_page),
    re_path(r"^chat/", pages.chat_page, {"address": ""}),
    re_path(
        r"^admin/web-chat/(?P<kind>scenario|assistant)/(?P<pk>[0-9]{1,18})/$", link_page.link_page, name="web-chat-link"
    ),
]
