"""The store behind the UI. It may be missing or unreachable at first, and made anew later."""

import shlex
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, HTTPException, Request

from onefold.dedup_core.errors import NotFoundError, SettingError
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher, open_searcher
from onefold.es_plugin.server.access import shown
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.survey import Survey, survey

if TYPE_CHECKING:
    from onefold.es_plugin.search.foreign import ForeignSearcher

SURVEY_SHARE = 0.002  # of the server's time, at most, goes into keeping the survey fresh


class Source:
    def __init__(self, address: str, *, edit: bool, public: bool, fields: Mapping[str, str]) -> None:
        self.edit, self.public = edit, public
        if edit and public:
            raise SettingError("a public server takes no corrections: run a second one with --edit, on another port")
        if edit and any(fields.values()):
            raise SettingError("another tool's index is read-only: leave out --edit, or run `onefold backfill` first")
        self._address, self._fields, self.on_server = address, fields, on_server(address)
        self._searcher: Searcher | ForeignSearcher | None = None
        self._correcting = threading.Lock()
        self._survey: Survey | None = None
        self._survey_expires = 0.0

    @property
    def foreign(self) -> bool:
        """Whether this is another tool's index, as far as is known."""
        return not isinstance(self._searcher, Searcher) if self._searcher else any(self._fields.values())

    @property
    def argument(self) -> str:
        """The store as a command's `--store` takes it in any folder, and without credentials."""
        return shlex.quote(shown(self._address) if self.on_server else str(Path(self._address).absolute()))

    def dated(self) -> bool:
        return bool(self._fields.get("published_field")) if self.foreign else self.survey().dated

    def survey(self) -> Survey:
        """Cached, and for longer the longer it took to make."""
        start = time.monotonic()
        if self._survey is None or start > self._survey_expires:
            self._survey = survey(self.searcher().search)
            self._survey_expires = start + (time.monotonic() - start) / SURVEY_SHARE
        return self._survey

    def searcher(self) -> "Searcher | ForeignSearcher":
        """Opens the store if it is not open."""
        if self._searcher is None:
            self._searcher = open_searcher(self._address, **self._fields)
        return self._searcher

    def own_searcher(self) -> Searcher:
        searcher = self.searcher()
        if not isinstance(searcher, Searcher):
            raise NotFoundError("this index has no stored clusters: run `onefold backfill`, then serve it again")
        return searcher

    def store(self) -> Store:
        """For reading only, which several threads may do at once."""
        return self.own_searcher().store

    def empty(self) -> bool:
        return not (self.searcher().search(Search(collapse=False)).total if self.foreign else self.store().count())

    @contextmanager
    def correcting(self) -> Iterator[Collection]:
        if not self.edit:
            raise HTTPException(403, "this server is read-only: start it with `onefold serve --edit` to make changes")
        with self._correcting, Collection(self._address, create=False) as collection:
            yield collection

    def close(self) -> None:
        searcher, self._searcher = self._searcher, None
        if searcher:
            searcher.close()


async def _source(request: Request) -> Source:
    source: Source = request.app.state.source
    return source


Served = Annotated[Source, Depends(_source)]
