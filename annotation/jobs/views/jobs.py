from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotation.accounts.access import Marks, Request, project_page, require_role
from annotation.jobs import queue
from annotation.models import Job, Member, Role

RECENT_JOBS = 50


@project_page(Role.CURATOR, Marks.NONE)
def jobs(request: Request, member: Member) -> HttpResponse:
    # Short jobs run after every few labels, and would bury the rest.
    shown = member.project.jobs.exclude(queue="short", state=Job.State.DONE).defer("result")
    context = {"jobs": shown.order_by("-id")[:RECENT_JOBS], "queue": settings.JOB_QUEUE}
    return render(request, "jobs/jobs.html", context)


@project_page(Role.CURATOR, Marks.NONE)
def progress(request: Request, member: Member, job_id: int) -> HttpResponse:
    """Polled by a progress bar. When the job ends, the page around it has news too."""
    job = get_object_or_404(member.project.jobs, id=job_id)
    if request.htmx and not job.is_active:
        return HttpResponseClientRefresh()
    return render(request, "jobs/job.html", {"job": job})


@project_page(Role.CURATOR, Marks.NONE)
@require_POST
def change(request: Request, member: Member, job_id: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, id=job_id)
    require_role(member, Role(job.role))
    if request.POST.get("action") == "retry":
        queue.retry(job)
    else:
        queue.cancel(job)
    if request.htmx:
        return HttpResponseClientRefresh()
    return redirect("jobs:list", member.project_id)
