from django.urls import path

from sessions_app.api import operations, views

urlpatterns = [
    path("sessions/<uuid:session>/messages/", views.Messages.as_view()),
    path("sessions/", views.Sessions.as_view()),
    path("sessions/<uuid:session>/", views.Session.as_view()),
    path("sessions/<uuid:session>/turns/", views.Turns.as_view()),
    path("sessions/<uuid:session>/turns/<int:number>/", views.Turn.as_view(), name="api-turn"),
    path("sessions/<uuid:session>/log/", views.SessionLog.as_view()),
    path("users/erase/", views.UserErasure.as_view()),
    path("metrics/", operations.Metrics.as_view()),
]
