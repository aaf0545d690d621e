"""How a request is turned down: a page for a browser, a line of text for a script."""

import logging
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from annotation.decisions import Stale
from annotation.jobs.running import is_disk_full
from learner.errors import InputError

log = logging.getLogger(__name__)


class Refusal(NamedTuple):
    status: int
    title: str
    cause: str


def refusal_for(error: Exception) -> Refusal | None:
    """For the pages and the API alike. None if the fault is the server's."""
    if isinstance(error, Stale):
        return Refusal(409, "Not saved", str(error))
    if isinstance(error, InputError):
        return Refusal(400, "That cannot be done", str(error))
    if isinstance(error, PermissionDenied):
        return Refusal(403, "This page is closed to you", str(error))
    if isinstance(error, IntegrityError):
        # Constraints settle races, such as a double click or a save during a deletion.
        log.warning("A constraint refused a request: %s", error)
        return Refusal(409, "Not saved", "This clashes with a change that was made meanwhile.")
    if isinstance(error, OverflowError) and "SQLite INTEGER" in str(error):
        # Where PostgreSQL would find no row, SQLite's driver refuses to look.
        return Refusal(404, "There is no such page", "Nothing has so large an id.")
    if is_disk_full(error):
        log.error("The disk is full: %s", error)
        return Refusal(507, "Not saved", "The server's disk is full.")
    return None


def refuse(request: HttpRequest, status: int, title: str, cause: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(cause, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "refused.html", {"title": title, "cause": cause}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = "The page is from an earlier log-in, or cookies are off. Reload it and try again."
    return refuse(request, 403, "Not saved", cause)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = refusal_for(error)
        return refuse(request, *refusal) if refusal else None
