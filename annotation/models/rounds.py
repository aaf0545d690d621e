from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotation.models.projects import Member, Project


class Scheme(models.TextChoices):
    MEANING = "meaning", "by the author's meaning"
    CUE = "cue", "by the presence of a cue"


class Guideline(models.Model):
    """One version of a project's guidelines. Editing them makes the next."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "version"], name="one_guideline_a_version")
        ]


class Round(models.Model):
    """A body of decisions. A person has one current decision on a sentence in each."""

    class Kind(models.TextChoices):
        TEST = "test"
        IMPORTED = "imported"
        ADJUDICATION = "adjudication"
        REVIEW = "review"

    project = models.ForeignKey(Project, models.CASCADE, related_name="rounds")
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=12, choices=Kind)
    scheme = models.CharField(max_length=8, choices=Scheme, default=Scheme.MEANING)
    papers = models.ManyToManyField("Paper", related_name="rounds")
    settles = models.OneToOneField(
        "self",
        models.CASCADE,
        null=True,
        related_name="adjudication",
        help_text="For an adjudication, the round whose disagreements it decides.",
    )
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=Q(kind="review"), name="one_review_a_project"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Share(models.Model):
    """One person's part in a test round. They are blind until they submit it or leave."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="shares")
    member = models.ForeignKey(Member, models.CASCADE, related_name="shares")
    submitted = models.DateTimeField(null=True)
    left = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="one_share_each")]
