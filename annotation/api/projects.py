"""Projects and their jobs."""

from datetime import datetime
from operator import attrgetter

from django.shortcuts import get_object_or_404
from ninja import Query, Schema, Status
from pydantic import BaseModel, Field

from annotation.accounts.access import Marks, Request, require_role
from annotation.api.access import RuledRouter
from annotation.api.schemas import Page, Paging, cut
from annotation.corpus.papers import size_of
from annotation.forms import cleaned
from annotation.jobs import queue
from annotation.models import Job, Member, Role
from annotation.projects import people
from annotation.projects.forms import ProjectForm

router = RuledRouter(tags=["Projects"])


class ProjectIn(Schema):
    name: str


class ProjectOut(BaseModel):
    id: int
    name: str
    role: str = Field(description="Yours: `annotator`, `curator` or `manager`.")


class ProjectDetails(ProjectOut):
    papers: int
    sentences: int
    test_papers: int


class JobOut(BaseModel, from_attributes=True):
    id: int
    title: str
    state: str = Field(description="`queued`, `running`, `done`, `failed` or `cancelled`.")
    progress: float = Field(description="From 0 to 1.")
    message: str
    error: str
    created: datetime


def project_of(member: Member) -> ProjectOut:
    role = Role(member.role).label.lower()
    return ProjectOut(id=member.project_id, name=member.project.name, role=role)


@router.operation("GET", "/projects", None, Marks.NONE, response=Page[ProjectOut])
def list_projects(request: Request, paging: Query[Paging]) -> Page[ProjectOut]:
    """The projects that you belong to."""
    members = request.user.memberships.exclude(role=Role.NONE).select_related("project")
    rows = members.filter(project__gt=paging.after).order_by("project")[: paging.limit + 1]
    page, following = cut(list(rows), paging, attrgetter("project_id"))
    return Page[ProjectOut](items=list(map(project_of, page)), next=following)


@router.operation("POST", "/projects", None, Marks.NONE, response={201: ProjectOut})
def create_project(request: Request, project: ProjectIn) -> Status[ProjectOut]:
    """You become its manager."""
    name = cleaned(ProjectForm({"name": project.name}))["name"]
    return Status(201, project_of(people.create_project(name, request.user)))


@router.operation("GET", "", Role.ANNOTATOR, Marks.NONE, response=ProjectDetails)
def get_project(request: Request, project_id: int) -> ProjectDetails:
    size = size_of(request.member.project)
    return ProjectDetails(**dict(project_of(request.member)), **size._asdict())


@router.operation("GET", "/jobs", Role.CURATOR, Marks.NONE, response=Page[JobOut], tags=["Jobs"])
def list_jobs(request: Request, project_id: int, paging: Query[Paging]) -> Page[JobOut]:
    """The newest first."""
    jobs = request.member.project.jobs.defer("result", "arguments").order_by("-id")
    if paging.after:
        jobs = jobs.filter(id__lt=paging.after)
    page, following = cut(list(jobs[: paging.limit + 1]), paging, attrgetter("id"))
    return Page[JobOut](items=list(map(JobOut.model_validate, page)), next=following)


@router.operation(
    "GET", "/jobs/{int:job_id}", Role.CURATOR, Marks.NONE, response=JobOut, tags=["Jobs"]
)
def get_job(request: Request, project_id: int, job_id: int) -> Job:
    return get_object_or_404(request.member.project.jobs, id=job_id)


@router.operation(
    "POST", "/jobs/{int:job_id}/cancel", Role.CURATOR, Marks.NONE, response=JobOut, tags=["Jobs"]
)
def cancel_job(request: Request, project_id: int, job_id: int) -> Job:
    queue.cancel(changeable_job(request.member, job_id))
    return get_job(request, project_id, job_id)


@router.operation(
    "POST", "/jobs/{int:job_id}/retry", Role.CURATOR, Marks.NONE, response=JobOut, tags=["Jobs"]
)
def retry_job(request: Request, project_id: int, job_id: int) -> Job:
    """Runs a failed or cancelled job again."""
    queue.retry(changeable_job(request.member, job_id))
    return get_job(request, project_id, job_id)


def changeable_job(member: Member, job_id: int) -> Job:
    job = get_object_or_404(member.project.jobs, id=job_id)
    require_role(member, Role(job.role))
    return job
