"""Joining a project, and leaving it."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.accounts.secrets import new_token, token_hash
from annotation.labelling.rounds import leave
from annotation.models import Invitation, Member, Project, Role
from annotation.wording import unused_name
from learner.errors import InputError

INVITATION_LIFE = timedelta(days=7)


@transaction.atomic
def create_project(name: str, manager: User) -> Member:
    return join(Project.objects.create(name=name), manager, Role.MANAGER)


def join(project: Project, user: User, role: Role) -> Member:
    """Someone who comes back finds their labels. Nobody inherits a namesake's imported ones."""
    member = project.members.filter(user=user).first()
    if not member:
        taken = set(project.members.values_list("name", flat=True))
        member = Member(project=project, user=user, name=unused_name(user.username, taken))
    member.role = max(member.role, role)
    member.save()
    return member


def invite(manager: Member, role: Role) -> str:
    token = new_token()
    manager.project.invitations.create(
        role=role,
        token_hash=token_hash(token),
        invited_by=manager,
        expires=timezone.now() + INVITATION_LIFE,
    )
    return token


def open_invitation(token: str) -> Invitation | None:
    unexpired = Invitation.objects.filter(expires__gt=timezone.now())
    return unexpired.filter(token_hash=token_hash(token)).first()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> Member:
    if invitation.project.members.filter(user=user).exclude(role=Role.NONE).exists():
        raise InputError("You are in this project already. The link still works for someone else.")
    deleted, _ = Invitation.objects.filter(id=invitation.id).delete()
    if not deleted:
        raise InputError("This invitation has just been used.")
    return join(invitation.project, user, Role(invitation.role))


@transaction.atomic
def change_role(member: Member, role: Role) -> None:
    """`Role.NONE` removes the person. Their labels stay."""
    managers = member.project.members.filter(role=Role.MANAGER).select_for_update()
    if role != Role.MANAGER and list(managers) == [member]:
        raise InputError("A project needs a manager. Make someone else one first.")
    member.role = role
    member.save(update_fields=["role"])
    if role != Role.MANAGER:
        Invitation.objects.filter(invited_by=member).delete()
    if role == Role.NONE:
        for share in member.shares.open():
            leave(share)
