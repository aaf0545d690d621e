from datetime import datetime
from typing import Self

from django.db import models, transaction
from django.db.models import Q, Sum
from django.urls import reverse
from django.utils import timezone

from annotation.formats.parsed import NOT_A_SENTENCE
from annotation.models.labels import Decision
from annotation.models.projects import Project

SEARCHED = ("title", "key", "doi", "pmid", "pmcid", "file")
MAX_SEARCH_WORDS = 20


class PaperQuerySet(models.QuerySet["Paper"]):
    def of(self, project: Project) -> Self:
        """A paper is invisible until it is whole."""
        return self.filter(project=project, imported__isnull=False)

    def for_testing(self) -> Self:
        return self.filter(test_since__isnull=False)

    def matching(self, search: str) -> Self:
        """Those with every word in their title, their identifiers or their file's name."""
        papers = self.all()
        for word in search.split()[:MAX_SEARCH_WORDS]:
            conditions = [(f"{field}__icontains", word) for field in SEARCHED]
            papers = papers.filter(Q(*conditions, _connector=Q.OR))
        return papers

    def sentence_total(self) -> int:
        return self.aggregate(total=Sum("sentence_count", default=0))["total"]

    def open_to_training_at(self, moment: datetime) -> Self:
        """Test papers that were ordinary papers when a seed set or a model froze its inputs."""
        return self.filter(imported__lte=moment, test_since__gt=moment)

    @transaction.atomic
    def make_test_papers(self, project: Project) -> None:
        if self.filter(project=project, test_since=None).update(test_since=timezone.now()):
            project.corpus_changed()


class Paper(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    key = models.TextField(help_text="The `doc` of its records.")
    title = models.TextField(blank=True)
    doi = models.TextField(blank=True)
    pmid = models.TextField(blank=True)
    pmcid = models.TextField(blank=True)
    file = models.TextField(blank=True)
    sentence_count = models.PositiveIntegerField(default=0)
    imported = models.DateTimeField(null=True, help_text="When it became whole.")
    test_since = models.DateTimeField(null=True)
    job = models.ForeignKey(
        "Job",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="While it is not whole, the job that is writing or deleting it.",
    )

    objects = PaperQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "key"],
                condition=Q(imported__isnull=False),
                name="one_paper_a_key",
            )
        ]

    def __str__(self) -> str:
        return self.title or self.key

    @property
    def is_test_paper(self) -> bool:
        return self.test_since is not None


class Sign(models.Model):
    """The hash of an identifier or a telling sentence, by which a paper is recognised again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="signs")
    value = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "value"], name="one_sign_each")]


class SentenceQuerySet(models.QuerySet["Sentence"]):
    def of(self, project: Project) -> Self:
        return self.filter(paper__project=project, paper__imported__isnull=False)

    def among(self, project: Project) -> Self:
        """The same, to pick from by id. Given many ids, `of` makes SQLite walk every paper."""
        return self.filter(project=project, paper__imported__isnull=False)

    def for_training(self, project: Project) -> Self:
        return self.of(project).trainable(project)

    def trainable(self, project: Project) -> Self:
        """Data rule 4: neither test papers nor copies of their sentences are learned from."""
        tested = Sentence.objects.filter(paper__in=Paper.objects.of(project).for_testing())
        struck = Decision.objects.filter(round__project=project, current=True, label=NOT_A_SENTENCE)
        untested = self.exclude(fingerprint__in=tested.values("fingerprint"))
        return untested.exclude(id__in=struck.values("sentence"))


class Sentence(models.Model):
    """Its text never changes. Within a paper, ids rise with position."""

    class Kind(models.TextChoices):
        TITLE = "title"
        HEADING = "heading"
        BODY = "body"
        CAPTION = "caption"

    # For the search index. Reads go through the paper, so it needs no index of its own.
    project = models.ForeignKey(
        Project, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="sentences", db_index=False)
    position = models.PositiveIntegerField()
    paragraph = models.PositiveIntegerField(default=0)
    section = models.TextField(blank=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.BODY)
    text = models.TextField()
    fingerprint = models.BigIntegerField()

    objects = SentenceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["paper", "position"], name="one_sentence_a_position")
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{reverse('reading:paper', args=[self.project_id, self.paper_id])}#s{self.id}"
