from django.urls import path

from annotation.jobs.views import jobs

app_name = "jobs"
urlpatterns = [
    path("jobs/", jobs.jobs, name="list"),
    path("jobs/<int:job_id>/", jobs.progress, name="progress"),
    path("jobs/<int:job_id>/change/", jobs.change, name="change"),
]
