"""Puts the pages, the API and the corrections together, and answers each error as a page or as JSON."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from onefold.dedup_core.errors import InputError, NoStoreError, NotFoundError, OnefoldError
from onefold.es_plugin.query.parser import MAX_QUERY_CHARACTERS
from onefold.es_plugin.ui import api, forms, results_page, routes
from onefold.es_plugin.ui.display import cut
from onefold.es_plugin.ui.render import render
from onefold.es_plugin.ui.source import Source

MESSAGE_CHARACTERS = 600  # a message may quote a value of any length


def make_app(source: Source) -> FastAPI:
    app = FastAPI(
        title="Onefold",
        summary="Search with one result for each cluster of copies.",
        version=version("onefold"),
        docs_url=None,  # FastAPI's own viewers load their scripts from other hosts
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(
            (OnefoldError, RequestValidationError, HTTPException, Exception), answer_error
        ),
    )
    app.state.source, app.state.notices = source, forms.Notices()
    for module in (results_page, routes, api, forms):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(packages=[("onefold.es_plugin.ui", "static")]))
    app.openapi()["components"] = {"schemas": api.SCHEMAS}
    return app


async def answer_error(request: Request, error: Exception) -> Response:
    status, message = _explained(error)
    message = cut(message, MESSAGE_CHARACTERS)
    if request.scope["path"].startswith(("/api/", "/health")):
        return api.as_json(api.Problem(message), status)
    query = request.query_params.get("q", "")
    state = {"q": query} if len(query) <= MAX_QUERY_CHARACTERS else {}
    template = "empty.html" if isinstance(error, NoStoreError) else "problem.html"
    return render(request, template, status, status=status, message=message, state=state)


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
