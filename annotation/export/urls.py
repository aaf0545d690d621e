from django.urls import path

from annotation.export import views

app_name = "export"
urlpatterns = [
    path("export/", views.home, name="home"),
    path("export/start/", views.start, name="start"),
    path("export/prepared/<int:job_id>/", views.prepared, name="prepared"),
]
