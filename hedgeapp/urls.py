from django.urls import include, path

from annotation.jobs.views.health import health

STEPS = ["corpus", "labelling", "agreement", "seeds", "runs", "review", "reading", "export", "jobs"]

urlpatterns = [
    path("", include("annotation.projects.urls")),
    path("", include("annotation.accounts.urls")),
    path("api/", include("annotation.api.urls")),
    path("health/", health, name="health"),
    *(path("projects/<int:project_id>/", include(f"annotation.{step}.urls")) for step in STEPS),
]
