from django.core.files.storage import default_storage
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.accounts.access import Marks, Request, project_page
from annotation.export.download import ExportForm, file_name, read_request, stream
from annotation.export.jobs import KEPT, export_jobs, start_export
from annotation.export.selection import Selection, latest_acquiring_run, open_to
from annotation.formats.writing import FORMATS
from annotation.models import Job, Member, Paper, Role
from annotation.review.rankings import current_ranking, name_of
from learner.errors import InputError


@project_page(Role.CURATOR, Marks.SEALED)
def home(request: Request, member: Member) -> HttpResponse:
    project = member.project
    ranking = current_ranking(project)
    context = {
        "form": ExportForm(project),
        "sentences": Paper.objects.of(project).sentence_total(),
        "has_gold": project.golds.usable().exists(),
        "run": latest_acquiring_run(project),
        "model_name": name_of(ranking),
        "jobs": export_jobs(project)[:KEPT],
    }
    return render(request, "export/home.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
@require_POST
def start(request: Request, member: Member) -> HttpResponseBase:
    selection, format = read_request(member.project, request.POST)
    if "later" not in request.POST:
        return stream(member, selection, format)
    start_export(member.project, selection, format)
    return redirect("export:home", member.project_id)


@project_page(Role.CURATOR, Marks.SEALED)
def prepared(request: Request, member: Member, job_id: int) -> HttpResponseBase:
    job = get_object_or_404(export_jobs(member.project), id=job_id, state=Job.State.DONE)
    selection, format = Selection(**job.arguments["selection"]), job.arguments["format"]
    if not job.result or not default_storage.exists(job.result["file"]):
        raise InputError("This file is no longer kept. Prepare the export again.")
    open_to(member, selection)
    return FileResponse(
        default_storage.open(job.result["file"]),
        as_attachment=True,
        filename=file_name(member.project.name, selection, format),
        content_type=FORMATS[format].content_type,
    )
