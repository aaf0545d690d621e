from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotation.models.corpus import Paper, PaperQuerySet, Sentence
from annotation.models.projects import Member, Project


class SeedSet(models.Model):
    """One draw of seeds. A project works on its latest."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="seed_sets")
    drawn_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    recipe = models.JSONField(help_text="The fields of a `Recipe`.")
    corpus_version = models.PositiveIntegerField()
    frozen = models.DateTimeField(help_text="When the corpus was read.")
    sample_file = models.TextField(help_text="Its `Sample`, with sentence ids for rows.")

    def test_papers_used(self) -> PaperQuerySet:
        """Data rule 4: nothing learned from these seeds is scored on these papers."""
        return Paper.objects.of(self.project).open_to_training_at(self.frozen)


class SeedDecisionQuerySet(models.QuerySet["SeedDecision"]):
    def bearing_on(self, seed_set: SeedSet) -> Self:
        """What was said of a sentence outlasts the draw in which it was read."""
        read_anywhere = Q(project=seed_set.project_id, sentence__isnull=False)
        return self.filter(Q(seed_set=seed_set) | read_anywhere)

    def taken_patterns(self) -> Self:
        return self.filter(current=True, kind__in=["start", "take"]).order_by("id")


class SeedDecision(models.Model):
    """A step of cleaning: about a sentence or a pattern. Rows are only added; an undo is one."""

    class Kind(models.TextChoices):
        READ = "read"
        AUDIT = "audit"
        START = "start", "Taken with the draw"
        TAKE = "take"
        REFUSE = "refuse"
        UNDO = "undo"

    key = models.UUIDField(unique=True, default=uuid4, help_text="Makes a repeated save harmless.")
    project = models.ForeignKey(Project, models.CASCADE, related_name="seed_decisions")
    seed_set = models.ForeignKey(SeedSet, models.CASCADE, related_name="decisions")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    sentence = models.ForeignKey(Sentence, models.CASCADE, null=True, related_name="+")
    pattern = models.TextField(blank=True)
    hedged = models.BooleanField(
        null=True,
        help_text="A sentence's class, or null if it is left out; the class a pattern sweeps.",
    )
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undo")
    current = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)

    objects = SeedDecisionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sentence"], condition=Q(current=True), name="one_verdict_a_seed"
            ),
            models.UniqueConstraint(
                fields=["seed_set", "hedged", "pattern"],
                condition=Q(current=True) & ~Q(pattern=""),
                name="one_choice_a_pattern",
            ),
            models.CheckConstraint(
                condition=Q(kind__in=["read", "audit"], sentence__isnull=False, pattern="")
                | Q(kind__in=["start", "take", "refuse"], sentence=None, hedged__isnull=False)
                & ~Q(pattern="")
                | Q(kind="undo", undoes__isnull=False, current=False),
                name="seed_decision_has_its_subject",
            ),
        ]
