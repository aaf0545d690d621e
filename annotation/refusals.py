"""How a request is turned down: a page for a browser, a line of text for a script."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from annotation.decisions import Stale
from annotation.jobs.running import is_disk_full
from learner.errors import InputError

log = logging.getLogger(__name__)


def refuse(request: HttpRequest, status: int, title: str, cause: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(cause, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "refused.html", {"title": title, "cause": cause}, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, "This page is closed to you", str(exception))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = "The page is from an earlier log-in, or cookies are off. Reload it and try again."
    return refuse(request, 403, "Not saved", cause)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Stale):
            return refuse(request, 409, "Not saved", str(error))
        if isinstance(error, InputError):
            return refuse(request, 400, "That cannot be done", str(error))
        if is_disk_full(error):
            log.error("The disk is full: %s", error)
            return refuse(request, 507, "Not saved", "The server's disk is full.")
        return None
