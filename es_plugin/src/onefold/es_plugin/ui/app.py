"""Puts the pages, the API and the corrections together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from onefold.dedup_core.errors import OnefoldError
from onefold.es_plugin.ui import api, forms
from onefold.es_plugin.ui.clusters import pages as cluster_pages
from onefold.es_plugin.ui.guards.allowance import AllowanceMiddleware
from onefold.es_plugin.ui.problems import answer_error
from onefold.es_plugin.ui.review import lessons
from onefold.es_plugin.ui.review import page as review_page
from onefold.es_plugin.ui.search import feed, widget
from onefold.es_plugin.ui.search import page as results_page
from onefold.es_plugin.ui.source import Source

# A public server has no other routes at all, so a page that is added elsewhere is private until it is listed here.
_PUBLIC = (results_page.router, api.public_router, feed.router, widget.router)
_PRIVATE = (cluster_pages.router, review_page.router, lessons.router, api.router, forms.router)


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
    for router in _PUBLIC if source.public else _PUBLIC + _PRIVATE:
        app.include_router(router)
    if source.public:
        app.add_middleware(AllowanceMiddleware)
    app.mount("/static", StaticFiles(packages=[("onefold.es_plugin.ui", "static")]))
    app.openapi()["components"] = {"schemas": api.SCHEMAS}
    return app
