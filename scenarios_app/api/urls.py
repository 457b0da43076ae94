from django.urls import path

from scenarios_app.api import views

urlpatterns = [
    path("scenarios/", views.DocumentList.as_view()),
    path("scenarios/<str:slug>/", views.DocumentDetail.as_view()),
    path("scenarios/<str:slug>/export/", views.Export.as_view()),
    path("scenarios/<str:slug>/publish/", views.Publish.as_view()),
]
