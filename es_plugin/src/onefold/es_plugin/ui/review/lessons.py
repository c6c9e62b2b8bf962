"""Shows what the answers so far would change, and applies or forgets it."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from onefold.es_plugin.collection import Collection
from onefold.es_plugin.learning.queue import ReviewQueue
from onefold.es_plugin.lesson import ChangedPair, Lesson
from onefold.es_plugin.storage.log import read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.forms import Edits, Notice
from onefold.es_plugin.ui.rendering.display import address, counted
from onefold.es_plugin.ui.rendering.headings import headed_by_id
from onefold.es_plugin.ui.rendering.render import render
from onefold.es_plugin.ui.source import Served

if TYPE_CHECKING:
    from onefold.es_plugin.learning.study import Trial

router = APIRouter(include_in_schema=False)

_EXAMPLES = 2  # pairs that would join, and as many that would part, above the queue
PAIRS_LISTED = 100  # of each kind, on the page of all changes
_GROWTH = 1.04  # the log must grow this much before it is studied again: after each answer up to 25, then less often


class Offer(NamedTuple):
    """A lesson that the store has not applied, and its effect on a sample."""

    lesson: Lesson
    trial: "Trial"

    @property
    def examples(self) -> tuple[list[ChangedPair], list[ChangedPair]]:
        return self.trial.joined[:_EXAMPLES], self.trial.parted[:_EXAMPLES]

    @property
    def named(self) -> list[str]:
        return _ids([pair for pairs in self.examples for pair in pairs])


def _ids(pairs: Sequence[ChangedPair]) -> list[str]:
    return [id for pair in pairs for id in (pair.a, pair.b)]


def preview(request: Request, store: Store, queue: ReviewQueue) -> Offer | None:
    """What the answers teach, if that changes any sampled pair. The result is cached until the log has grown."""
    from onefold.es_plugin.learning.study import study, try_out  # it loads the judge

    collection, log = Collection(store, create=False), read_log(store)
    settings = collection.settings
    if settings.method != "default" or not log.corrections:
        return None
    key = (settings, log.events[0], len(log.undone), int(math.log(len(log.events), _GROWTH)))
    kept: tuple[object, Offer | None] = getattr(request.app.state, "offer", (None, None))
    if kept[0] != key:
        lesson = study(store, settings, collection.corrections())
        is_new = lesson.learned != settings.learned
        trial = try_out(store, settings, lesson.learned, queue) if lesson.learned and is_new else None
        offer = Offer(lesson, trial) if trial and (trial.joined or trial.parted) else None
        kept = request.app.state.offer = key, offer
    return kept[1]


@router.get("/review/changes")
def changes_page(request: Request, source: Served, editing: Edits) -> Response:
    """All that learning would change. It judges the whole store, so only a server that takes corrections offers it."""
    with source.correcting() as collection:
        lesson = collection.learn(dry_run=True)
        named = headed_by_id(collection.store, _ids(lesson.joined[:PAIRS_LISTED] + lesson.parted[:PAIRS_LISTED]))
        applied = collection.settings.learned
    return render(
        request, "changes.html", editing=editing, lesson=lesson, applied=applied, named=named, most=PAIRS_LISTED
    )


@router.post("/edit/learn")
def learn(request: Request, source: Served, forget: Annotated[bool, Form()] = False) -> Response:
    with source.correcting() as collection:
        lesson = collection.learn(forget=forget)
    changes = f"{counted(len(lesson.joined), 'pair')} joined, and {len(lesson.parted):,} parted."
    if forget or lesson.learned:
        notice = Notice("forget" if forget else "learn", outcome=changes)
    else:
        notice = Notice("learn", refusal=lesson.summary)
    return RedirectResponse(address("/review", done=request.app.state.notices.post(notice)), 303)
