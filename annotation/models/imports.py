from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotation.models.jobs import Job
from annotation.models.projects import Project


class Import(models.Model):
    """An upload, a command or a request to Europe PMC."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    title = models.TextField()
    upload = models.TextField(
        blank=True, help_text="A tar of the files sent, kept in storage while it may be needed."
    )
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("corpus:report", args=[self.project_id, self.id])


class ImportPart(models.Model):
    """One worker's share of an import, or a second reading of files once a question is answered."""

    whole = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    job = models.ForeignKey(Job, models.CASCADE, null=True, related_name="+")
    options = models.JSONField(default=dict, help_text="The fields of `ReadOptions`.")
    report = models.JSONField(null=True, help_text="A `Report`, once it has ended.")
