"""The first account, which administers the installation."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from annotation.models import Project, Role
from annotation.projects.people import join


def first_account_token() -> str:
    """Derived from the secret, so every web process agrees. It is void once an account exists."""
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def may_create_first_account(token: str) -> bool:
    return constant_time_compare(token, first_account_token()) and not User.objects.exists()


@transaction.atomic
def make_administrator(user: User) -> None:
    user.is_superuser = True
    user.save()
    for project in Project.objects.all():
        join(project, user, Role.MANAGER)


def project_named(name: str) -> Project:
    """For the command line. A new project goes to the first account, now or once it exists."""
    with transaction.atomic():
        project, created = Project.objects.get_or_create(name=name)
        if created and (first := User.objects.order_by("id").first()):
            join(project, first, Role.MANAGER)
    return project
