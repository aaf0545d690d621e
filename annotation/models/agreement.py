from django.db import models
from django.utils import timezone

from annotation.models.corpus import Sentence
from annotation.models.jobs import Job
from annotation.models.projects import Member
from annotation.models.rounds import Round


class KeptCurrent(models.Model):
    """Something that a job works out again whenever its inputs change."""

    requested = models.CharField(
        max_length=64, blank=True, help_text="A digest of the inputs when `job` was asked for."
    )
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def is_current(self) -> bool:
        return self.job is not None and self.job.state == Job.State.DONE


class AgreementReport(KeptCurrent):
    round = models.OneToOneField(Round, models.CASCADE, related_name="agreement_report")
    figures = models.JSONField(null=True)
    evidence = models.JSONField(
        default=dict, help_text="The disputed sentences of each paper, section, rule and word."
    )
    computed = models.DateTimeField(null=True, help_text="When the labels were read.")


class Disagreement(models.Model):
    """A sentence that needs, or has had, a second look."""

    class State(models.TextChoices):
        OPEN = "open", "labels differ"
        DOUBTED = "doubted", "sent back"
        REFERRED = "referred", "with its authors"
        OUTVOTED = "outvoted", "settled without a curator"
        CUES = "cues", "cues differ"
        LEFT_OUT = "left_out", "not a sentence"
        SLIP = "slip", "a slip, corrected"
        DECIDED = "decided", "decided by a curator"

    round = models.ForeignKey(Round, models.CASCADE, related_name="disagreements", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="disagreements")
    state = models.CharField(max_length=8, choices=State)

    class Meta:
        indexes = [models.Index(fields=["round", "state", "sentence"], name="disagreement_queues")]
        constraints = [
            models.UniqueConstraint(fields=["round", "sentence"], name="one_disagreement")
        ]


class Doubt(models.Model):
    """A gold label that someone sent back to adjudication on seeing a model's errors."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="doubts")
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="doubts")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    note = models.TextField(blank=True)
    after = models.PositiveBigIntegerField(
        help_text="The id of the ruling that stood, or 0. A later one answers the doubt."
    )
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "sentence", "after"], name="one_doubt")
        ]
