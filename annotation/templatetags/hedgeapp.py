from collections.abc import Sequence
from typing import Any

from django import template
from django.urls import reverse

from annotation.markup import Markup, marked_html
from annotation.wording import counted
from learner.hedges import Hedge

register = template.Library()
register.filter("counted", counted)


@register.simple_tag(takes_context=True)
def page(context: template.Context, name: str, *args: Any) -> str:
    """Like `url`, for a page of the current project."""
    return reverse(name, args=[context["project"].id, *args])


@register.filter
def marked(text: str, hedges: Sequence[Hedge] | None) -> Markup:
    return marked_html(text, hedges or ())


@register.filter
def percent(share: float | None, places: int = 0) -> str:
    return "–" if share is None else f"{share:.{places}%}"
