"""A job is a database row and a function. The queue carries only the row's id."""

from contextvars import ContextVar

in_job: ContextVar[bool] = ContextVar("in_job", default=False)
"""True while a job runs, so that its writes let people's go first."""
