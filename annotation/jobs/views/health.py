from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django_rq import get_connection
from redis import RedisError

from annotation.accounts.access import outside_projects
from annotation.models import Job


@outside_projects(public=True)
def health(request: HttpRequest) -> JsonResponse:
    """200 if the database and the queue answer, else 503."""
    parts = {"database": database_answers(), "queue": queue_answers()}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def database_answers() -> bool:
    try:
        Job.objects.exists()
    except DatabaseError:
        return False
    return True


def queue_answers() -> bool:
    try:
        return settings.JOB_QUEUE != "rq" or bool(get_connection("short").ping())
    except RedisError:
        return False
