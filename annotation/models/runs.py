from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotation.models.corpus import Sentence
from annotation.models.gold import Gold
from annotation.models.jobs import Job
from annotation.models.projects import Member, Project


class Scored(models.Model):
    """Something that a job scores on one version of a gold set."""

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    gold = models.ForeignKey(Gold, models.SET_NULL, null=True, related_name="+")
    gold_version = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def gold_has_changed(self) -> bool:
        if self.gold_version is None:
            return False
        return self.gold is None or self.gold.version != self.gold_version


class RunQuerySet(models.QuerySet["Run"]):
    def finished(self) -> Self:
        return self.exclude(model_file="")

    def brief(self) -> Self:
        return self.defer("curves", "report", "figure_1")


class Run(Scored):
    """One training of one method, or an uploaded model."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=200)
    method = models.CharField(max_length=20, default="medlock")
    settings = models.JSONField(default=dict)
    domains = models.JSONField(default=list, help_text="Ids of the rounds it learns from.")
    validation = models.ForeignKey(Gold, models.SET_NULL, null=True, related_name="+")
    uploaded = models.BooleanField(default=False)

    inputs_file = models.TextField(blank=True, help_text="What it learned from, frozen.")
    papers_used = models.JSONField(default=list, help_text="Ids of those it could learn from.")
    validation_papers = models.JSONField(default=list, help_text="Ids of those that stopped it.")
    model_file = models.TextField(blank=True, help_text="Its name in storage, once it is whole.")
    additions_folder = models.TextField(blank=True)
    table_2_folder = models.TextField(blank=True)

    curves = models.JSONField(default=list, help_text="Its growing `Curve` and the baseline's.")
    result = models.JSONField(null=True, help_text="A `Result` on its gold.")
    report = models.JSONField(default=dict, help_text="A `Report`.")
    figure_1 = models.JSONField(null=True, help_text="A `FigureOne`.")
    figure_1_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    objects = RunQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("runs:run", args=[self.project_id, self.id])

    @property
    def barred_papers(self) -> set[int]:
        """Data rule 4: it is never scored on these."""
        return {*self.papers_used, *self.validation_papers}


class Strike(models.Model):
    """A sentence that the learner added wrongly, and may not add again. It is not a label."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="strikes")
    sentence = models.OneToOneField(Sentence, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now)


class Comparison(Scored):
    """Several models, scored on the same gold sentences."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="comparisons")
    entrants = models.JSONField(help_text="Ids of runs, `starter` or `light`.")
    results = models.JSONField(default=list, help_text="A `Result` for each that was scored.")
    notes = models.JSONField(default=list)
    folder = models.TextField(blank=True, help_text="Its `Predictions`, once it is whole.")

    def get_absolute_url(self) -> str:
        return reverse("runs:comparison", args=[self.project_id, self.id])
