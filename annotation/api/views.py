from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, outside_projects
from annotation.api.access import create_token


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is it for?")


@outside_projects(public=True)
def root(request: Request) -> HttpResponse:
    return redirect("api:openapi-view")


@outside_projects()
def tokens(request: Request) -> HttpResponse:
    form = TokenForm(request.POST or None)
    secret = None
    if form.is_valid():
        secret = create_token(request.user, form.cleaned_data["name"])
        form = TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "own_tokens": request.user.tokens.order_by("id"),
        "address": request.build_absolute_uri("../projects"),
    }
    return render(request, "api/tokens.html", context)


@outside_projects()
@require_POST
def revoke(request: Request, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, id=token_id)
    token.delete()
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("api:tokens")
