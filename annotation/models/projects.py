from django.contrib.auth.models import User
from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone


class Project(models.Model):
    name = models.CharField(max_length=100, unique=True)
    is_sample = models.BooleanField(default=False)
    corpus_version = models.PositiveIntegerField(
        default=0, help_text="Goes up when papers come, go or become test papers."
    )
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("projects:home", args=[self.id])

    def corpus_changed(self) -> None:
        Project.objects.filter(id=self.id).update(corpus_version=F("corpus_version") + 1)
        self.refresh_from_db(fields=["corpus_version"])


class Role(models.IntegerChoices):
    """Each role can do all that the ones before it can."""

    NONE = 0, "No access"
    ANNOTATOR = 1
    CURATOR = 2
    MANAGER = 3


class Member(models.Model):
    """A person in a project.

    Someone removed, or only named in imported labels, has no role and keeps their labels.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=150)
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.NONE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_member_a_name"),
            models.UniqueConstraint(fields=["project", "user"], name="one_member_an_account"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_curator(self) -> bool:
        return self.role >= Role.CURATOR

    @property
    def is_manager(self) -> bool:
        return self.role >= Role.MANAGER


class Invitation(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    token_hash = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    expires = models.DateTimeField()
