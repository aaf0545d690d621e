from django.urls import path

from annotation.jobs import views

app_name = "jobs"
urlpatterns = [
    path("jobs/", views.jobs, name="list"),
    path("jobs/<int:job_id>/", views.progress, name="progress"),
    path("jobs/<int:job_id>/change/", views.change, name="change"),
]
