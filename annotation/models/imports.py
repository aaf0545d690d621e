from django.db import models
from django.utils import timezone

from annotation.models.jobs import Job
from annotation.models.projects import Project


class Import(models.Model):
    """One upload, or one request to Europe PMC. Its jobs' results add up to its report."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    title = models.TextField()
    options = models.JSONField(default=dict, help_text="The fields of `ReadOptions`.")
    jobs = models.ManyToManyField(Job, related_name="imports")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title


class Upload(models.Model):
    """A file as it was sent. It is kept until it has been read and leaves no question open."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="uploads")
    name = models.TextField()
    stored = models.TextField(help_text="Its name in storage.")
    size = models.PositiveBigIntegerField()
    only = models.JSONField(default=list, help_text="If any, the files in it that are to be read.")
