from django.urls import include, path

from annotation.jobs.health import health

STEPS = ["corpus", "labelling", "agreement", "seeds", "runs", "review", "reading", "export", "jobs"]

urlpatterns = [
    path("", include("annotation.projects.urls")),
    path("", include("annotation.accounts.urls")),
    path("api/", include("annotation.api.urls")),
    path("health/", health, name="health"),
    *(path("projects/<int:project_id>/", include(f"annotation.{step}.urls")) for step in STEPS),
]

handler403 = "annotation.refusals.forbidden"
