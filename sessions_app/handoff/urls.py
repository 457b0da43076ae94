from django.urls import path

from sessions_app.handoff import views

urlpatterns = [
    path("", views.queue_page, name="handoffs"),
    path("rows/", views.queue_rows, name="handoff-rows"),
    path("waiting/", views.waiting_count, name="handoff-waiting"),
    path("<uuid:session>/", views.desk_page, name="handoff"),
    path("<uuid:session>/turns/", views.turns),
    path("<uuid:session>/messages/", views.reply),
    *(
        path(f"<uuid:session>/{action}/", views.act, {"action": action}, name=f"handoff-{action}")
        for action in ("take", "take_over", "hand_back", "close")
    ),
]
