from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotation.models.agreement import KeptCurrent
from annotation.models.corpus import Paper, Sentence
from annotation.models.labels import HedgesField, Label
from annotation.models.projects import Member, Project
from annotation.models.rounds import Round, Scheme
from learner.hedges import NSPEC, SPEC


class GoldMethod(models.TextChoices):
    ADJUDICATION = "adjudication", "Unanimous labels, and a curator decides the rest"
    MAJORITY = "majority", "The majority, and a curator decides ties"
    PERSON = "person", "One person's corrected labels"


class GoldQuerySet(models.QuerySet["Gold"]):
    def usable(self) -> Self:
        return self.filter(size__gt=0).select_related("round")


class Gold(KeptCurrent):
    """The labels that models are scored against. Its papers are always test papers."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="golds")
    round = models.OneToOneField(Round, models.CASCADE, related_name="gold")
    papers = models.ManyToManyField(Paper, related_name="golds")
    scheme = models.CharField(max_length=8, choices=Scheme)
    method = models.CharField(max_length=12, choices=GoldMethod, default=GoldMethod.ADJUDICATION)
    person = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    size = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0, help_text="Goes up when a label changes.")
    revision = models.PositiveIntegerField(default=0, help_text="Goes up at every write.")
    errors_seen = models.BooleanField(
        default=False, help_text="Somebody has seen where a model disagrees with it."
    )
    model_assisted = models.BooleanField(default=False, help_text="It has changed since then.")

    objects = GoldQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(method="person", person=None), name="gold_names_its_person"
            )
        ]

    def __str__(self) -> str:
        return self.round.name

    def note_errors_seen(self) -> None:
        """Data rule 4: every later version is model-assisted."""
        if not self.errors_seen:
            self.errors_seen = True
            self.save(update_fields=["errors_seen"])


class GoldLabel(models.Model):
    gold = models.ForeignKey(Gold, models.CASCADE, related_name="labels", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="gold_labels")
    label = models.CharField(max_length=14, choices=Label)
    hedges = HedgesField(default=tuple)
    rule = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gold", "sentence"], name="one_gold_label"),
            models.CheckConstraint(condition=Q(label__in=[SPEC, NSPEC]), name="gold_is_a_label"),
        ]


class GoldVersion(models.Model):
    gold = models.ForeignKey(Gold, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    method = models.CharField(max_length=12, choices=GoldMethod)
    size = models.PositiveIntegerField()
    added = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()
    removed = models.PositiveIntegerField()
    model_assisted = models.BooleanField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gold", "number"], name="one_gold_version")]
