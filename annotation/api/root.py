"""The API as a whole: its parts, its JSON and its errors."""

from importlib.metadata import version
from typing import Any

import orjson
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError
from ninja.parser import Parser
from ninja.renderers import JSONRenderer

from annotation.accounts.access import outside_projects
from annotation.api import labels, projects, reading, transfer
from annotation.refusals import refusal_for
from learner.errors import InputError

DESCRIPTION = (
    "Make a token on the [API tokens](tokens/) page, and send it as `Authorization: Bearer TOKEN`. "
    "It acts as you, with your roles, and is as blind as you are."
)


class FastParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return orjson.loads(request.body)


class FastRenderer(JSONRenderer):
    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return orjson.dumps(data, default=str, option=orjson.OPT_SERIALIZE_NUMPY)


api = NinjaAPI(
    title="Hedgeapp API",
    version=version("hedgeapp"),
    description=DESCRIPTION,
    urls_namespace="api",
    docs=Swagger({"validatorUrl": None, "defaultModelsExpandDepth": 0}),
    docs_decorator=outside_projects(public=True),
    parser=FastParser(),
    renderer=FastRenderer(),
)
for part in (projects, transfer, reading, labels):
    api.add_router("", part.router)


@api.exception_handler(AuthenticationError)
def ask_for_token(request: HttpRequest, error: Exception) -> HttpResponse:
    detail = "Send a token that has not been revoked, as `Authorization: Bearer TOKEN`."
    response = api.create_response(request, {"detail": detail}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(Exception)
def refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    if isinstance(error, SuspiciousOperation | MultiPartParserError):
        error = InputError(str(error))
    if refusal := refusal_for(error):
        return api.create_response(request, {"detail": refusal.cause}, status=refusal.status)
    raise error
