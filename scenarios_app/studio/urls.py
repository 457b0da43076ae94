from django.http import HttpResponse
from django.urls import path

app_name = "studio"
urlpatterns = [
    path("<int:pk>/", lambda request, pk: HttpResponse(), name="workspace"),
    path("<int:pk>/graph.svg", lambda request, pk: HttpResponse(), name="svg"),
]
