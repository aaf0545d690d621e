"""A project with an object for each parameter of the site's routes."""

from django.contrib.auth.models import User

from annotation.export.jobs import start_export
from annotation.export.selection import Selection
from annotation.labelling.guidelines import current_guideline
from annotation.models import Import, Invitation, Paper, Project, Role, Round
from annotation.projects.people import invite
from annotation.projects.sample import create_sample
from annotation.runs.comparing import start_comparison


def full_project(owner):
    """The sample project, and the id of one object of each kind in it."""
    project = create_sample(User.objects.create_user(owner))
    project = Project.objects.get(id=project.id)
    manager = project.members.get(user__username=owner)
    round = project.rounds.get(kind=Round.Kind.TEST)
    paper = Paper.objects.of(project).for_testing().first()
    run = project.runs.get()
    invite(manager, Role.ANNOTATOR)
    return manager, {
        "project_id": project.id,
        "member_id": manager.id,
        "invitation_id": Invitation.objects.get(project=project).id,
        "paper_id": paper.id,
        "sentence_id": paper.sentences.order_by("id")[1].id,
        "import_id": Import.objects.create(project=project, title="Papers").id,
        "round_id": round.id,
        "share_id": round.shares.first().id,
        "guideline_id": current_guideline(project).id,
        "run_id": run.id,
        "comparison_id": start_comparison(round.gold, ["starter", str(run.id)]).id,
        "job_id": start_export(project, Selection("people"), "jsonl").id,
    }
