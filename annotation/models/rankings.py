from django.db import models
from django.utils import timezone

from annotation.models.projects import Project


class Ranking(models.Model):
    """A model's scores for every sentence of a project. The newest is the one in use."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rankings")
    name = models.CharField(max_length=250)
    run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="rankings")
    model_file = models.TextField(blank=True, help_text="Empty for the starter model.")
    folder = models.TextField(help_text="Where its arrays are in storage.")
    corpus_version = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
