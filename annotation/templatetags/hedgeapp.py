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


@register.simple_tag(takes_context=True)
def current(context: template.Context, *names: str) -> Markup:
    """Marks a tab as the current one on the pages that have these route names."""
    is_current = context["request"].resolver_match.url_name in names
    return Markup(' aria-current="page"' if is_current else "")


@register.filter
def marked(text: str, hedges: Sequence[Hedge] | None) -> Markup:
    return marked_html(text, hedges or ())


@register.filter
def percent(share: float | None, places: int = 0) -> str:
    return "–" if share is None else f"{share:.{places}%}"
