from django.db import models
from django.utils import timezone

from annotation.models.projects import Member, Project


class Ranking(models.Model):
    """A model's scores for every sentence of a project. The newest is the one in use."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rankings")
    name = models.CharField(max_length=250)
    run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="rankings")
    model_file = models.TextField(blank=True, help_text="Empty for the starter model.")
    folder = models.TextField(help_text="Where its arrays are in storage.")
    corpus_version = models.PositiveIntegerField()
    teaching_version = models.PositiveIntegerField(default=0)
    last_decision = models.BigIntegerField(default=0, help_text="The newest that it learned from.")
    taught = models.BooleanField(default=False)
    lesson = models.JSONField(default=dict, help_text="If taught: what it offers, and its gain.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Teaching(models.Model):
    """Which model a project ranks by, and what its curators have told it."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    from_nothing = models.BooleanField(default=False)
    learns = models.BooleanField(default=True, help_text="Whether decisions retrain it.")
    added = models.JSONField(default=list)
    banned = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0, help_text="Goes up with any change above.")
    start_file = models.TextField(blank=True, help_text="The run, as imitated by a cue model.")
    index_folder = models.TextField(blank=True)
    index_version = models.PositiveIntegerField(default=0, help_text="The corpus version indexed.")


class Claim(models.Model):
    """The sentence is in front of this curator, so no other is handed it."""

    sentence = models.OneToOneField("Sentence", models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    expires = models.DateTimeField()
