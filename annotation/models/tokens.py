from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class Token(models.Model):
    """Lets a script act as its owner. Revoking it deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    token_hash = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name
