from django.db import models

from annotation.models.corpus import Sentence
from annotation.models.labels import HedgesField, Label
from annotation.models.projects import Project
from annotation.models.rounds import Round, Scheme


class Gold(models.Model):
    """The labels that models are scored against."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="golds")
    round = models.OneToOneField(Round, models.CASCADE, related_name="gold")
    scheme = models.CharField(max_length=8, choices=Scheme)
    version = models.PositiveIntegerField(default=0)
    model_assisted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.round.name


class GoldLabel(models.Model):
    gold = models.ForeignKey(Gold, models.CASCADE, related_name="labels", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="gold_labels")
    label = models.CharField(max_length=14, choices=Label)
    hedges = HedgesField(default=tuple)
    rule = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gold", "sentence"], name="one_gold_label")]
