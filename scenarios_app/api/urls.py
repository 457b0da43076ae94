from django.urls import path

from scenarios_app.api import views

urlpatterns = [
    path("scenarios/", views.Documents.as_view()),
    path("scenarios/<str:slug>/", views.Document.as_view()),
    path("scenarios/<str:slug>/export/", views.Export.as_view()),
    path("scenarios/<str:slug>/publish/", views.Publish.as_view()),
]
