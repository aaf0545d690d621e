from django.db import models
from django.utils import timezone

from annotation.models.projects import Project


class Run(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=200)
    model_file = models.TextField(blank=True, help_text="Its name in storage, once it is whole.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
