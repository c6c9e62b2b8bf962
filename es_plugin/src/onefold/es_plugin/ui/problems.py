"""Answers each error as a page or as JSON, with its cause and its remedy."""

import logging

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from onefold.dedup_core.errors import InputError, NoStoreError, NotFoundError, OnefoldError
from onefold.es_plugin.query.parser import MAX_QUERY_CHARACTERS
from onefold.es_plugin.ui.rendering.display import cut
from onefold.es_plugin.ui.rendering.render import as_json, render

MESSAGE_CHARACTERS = 600  # a message may quote a value of any length

_log = logging.getLogger(__name__)


class Problem(msgspec.Struct, frozen=True):
    """What went wrong, and the remedy."""

    error: str


async def answer_error(request: Request, error: Exception) -> Response:
    status, message = _explained(error)
    if request.app.state.source.public and isinstance(error, OnefoldError) and status != 400:
        # These messages name the store's path or server, and commands for its owner.
        if status == 503:
            _log.warning("%s", message)
        message = "the search is not available at the moment" if status == 503 else "there is nothing at this address"
    message = cut(message, MESSAGE_CHARACTERS)
    if request.scope["path"].startswith(("/api/", "/health")):
        response = as_json(Problem(message), status)
    else:
        query = request.query_params.get("q", "")
        state = {"q": query} if len(query) <= MAX_QUERY_CHARACTERS else {}
        template = "empty.html" if isinstance(error, NoStoreError) else "problem.html"
        response = render(request, template, status, status=status, message=message, state=state)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _explained(error: Exception) -> tuple[int, str]:
    match error:
        case RequestValidationError():
            problem = error.errors()[0]
            name, value = problem["loc"][1], problem["input"]
            if problem["type"] == "missing":
                return 400, f"the parameter `{name}` is missing: add it to the address"
            return 400, f"the parameter `{name}` cannot be {value!r:.40}: {problem['msg'].removeprefix('Input ')}"
        case HTTPException(status_code=404):
            return 404, "there is nothing at this address"
        case HTTPException():
            return error.status_code, error.detail
        case NotFoundError():
            return 404, str(error)
        case InputError():
            return 400, str(error)
        case OnefoldError():
            return 503, str(error)
    return 500, "the server failed: the cause is in the output of `onefold serve`"
