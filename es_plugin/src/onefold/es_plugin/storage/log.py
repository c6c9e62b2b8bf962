"""The log of people's corrections. It is only ever appended to, in notes that are numbered from 1.

Of several writers the first gets a number, and the others read its event before they try the next. So every writer
decides with all earlier decisions in view, and a reader fetches only the events that it has not seen.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal, NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.errors import InputError, NotFoundError
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.protocol import Store

Kind = Literal["same", "different", "represents", "deleted"]
Upkeep = Literal["undo", "moved", "replaced", "restored"]

_NOTES = "log"
_FIRST_READ = 4  # events; nearly always there is none that is new
_LONGEST_READ = 4096
_NAMED = 3  # documents in a message


class Correction(msgspec.Struct, frozen=True):
    """A decision that is in force. For the kind "different", `documents` differ from `others`."""

    id: str
    time: str
    kind: Kind
    documents: tuple[str, ...]
    others: tuple[str, ...] = ()

    def __str__(self) -> str:
        documents, others = _listed(self.documents), _listed(self.others)
        return {
            "same": f"merged {documents}",
            "different": f"split {documents} from {others}",
            "represents": f"pinned {documents}",
            "deleted": f"deleted {documents}",
        }[self.kind]


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(f"{name!r:.100}" for name in names[:_NAMED]) + more


class Form(NamedTuple):
    """What a page knew when it offered a correction."""

    seen: int  # the events in the log
    token: str  # its own, so that it counts once however often it is sent


class Change(NamedTuple):
    """A correction that was made, or undone."""

    correction: Correction
    time: str
    undone: bool

    def __str__(self) -> str:
        state = "was undone" if self.undone else "was made"
        return f"correction {self.correction.id} ({self.correction}) {state} at {self.time}"


class StaleError(InputError):
    """A correction was asked for without knowledge of `changes`."""

    def __init__(self, changes: Sequence[Change]) -> None:
        super().__init__(f"{'; '.join(map(str, changes))}: nothing was changed now, so look again before you decide")
        self.changes = changes


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """A correction, or upkeep that keeps the corrections true.

    "undo" takes back the correction `undoes`. "moved" gives each of `documents` the new id in `others`. "replaced"
    names in `others` a copy that stands in for each while it is absent. "restored" lifts their deletion.
    """

    kind: Kind | Upkeep
    documents: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    undoes: str = ""
    time: str = ""
    token: str = ""  # tells its writer, or a form that is sent twice, that the event is its own


class Log:
    """The events so far, and what follows from them. It never changes."""

    def __init__(self, events: Sequence[Event] = ()) -> None:
        self.events = events
        self.corrections: dict[str, Correction] = {}  # by id, oldest first
        self.undone: dict[str, Correction] = {}
        self.stand_ins: dict[str, str] = {}
        self._naming: dict[str, set[str]] = defaultdict(set)  # corrections' ids, by document
        for number, event in enumerate(events, 1):
            self._apply(str(number), event)
        self.deleted = {
            name: found.id for found in self.corrections.values() if found.kind == "deleted" for name in found.documents
        }
        self._standing_in: dict[str, list[str]] = defaultdict(list)
        for absent, stand_in in self.stand_ins.items():
            self._standing_in[stand_in].append(absent)

    def _apply(self, number: str, event: Event) -> None:
        match event.kind:
            case "undo":
                if event.undoes in self.corrections:  # unless it was lost with a damaged page
                    self.undone[event.undoes] = self.corrections[event.undoes]
                self._put(event.undoes, None)
            case "replaced":
                self.stand_ins |= zip(event.documents, event.others, strict=True)
            case "moved":
                self._rename(dict(zip(event.documents, event.others, strict=True)))
            case "restored":
                for found in self._naming_any(event.documents):
                    if found.kind == "deleted":
                        left = tuple(name for name in found.documents if name not in event.documents)
                        self._put(found.id, replace(found, documents=left) if left else None)
            case _:
                self._put(number, Correction(number, event.time, event.kind, event.documents, event.others))

    def _put(self, number: str, correction: Correction | None) -> None:
        if old := self.corrections.get(number):
            for name in old.documents + old.others:
                self._naming[name].discard(number)
        if correction is None:
            self.corrections.pop(number, None)
            return
        self.corrections[number] = correction
        for name in correction.documents + correction.others:
            self._naming[name].add(number)

    def _rename(self, moves: Mapping[str, str]) -> None:
        def renamed(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(moves.get(name, name) for name in names))

        for found in self._naming_any(moves):
            self._put(found.id, replace(found, documents=renamed(found.documents), others=renamed(found.others)))
        self.stand_ins = {moves.get(old, old): moves.get(new, new) for old, new in self.stand_ins.items()}

    def _naming_any(self, names: Iterable[str]) -> list[Correction]:
        numbers = {number for name in names for number in self._naming.get(name, ())}
        return [self.corrections[number] for number in sorted(numbers, key=int)]

    def in_force(self, number: str) -> Correction:
        if number in self.undone:
            raise StaleError([one for one in self.changes_since(0) if one.undone and one.correction.id == number])
        if number not in self.corrections:
            raise NotFoundError(f"there is no correction {number!r:.80} in force: `onefold corrections` lists them")
        return self.corrections[number]

    def names(self, name: str) -> bool:
        """Whether a correction may bear on this document by its id."""
        return bool(self._naming.get(name)) or name in self._standing_in

    @cached_property
    def named(self) -> set[str]:
        """All documents of which `names` is true."""
        return set(filter(self.names, [*self._naming, *self._standing_in]))

    def about(self, names: Iterable[str]) -> list[Correction]:
        """The corrections that name these documents, or those that they may stand in for; oldest first."""
        found = set(names)
        waiting = list(found & self._standing_in.keys())
        while waiting:
            absent = set(self._standing_in.get(waiting.pop(), ())) - found
            found |= absent
            waiting += absent
        return self._naming_any(found)

    def tied_to(self, names: Iterable[str]) -> set[str]:
        """The documents whose clusters may depend on these, whatever their texts."""
        names = [name for name in names if self.names(name)]
        tied = {name for found in self._naming_any(names) if found.kind == "same" for name in found.documents}
        for name in names:
            tied.update(self._standing_in.get(name, ()), [self.stand_ins.get(name, "")])
        return tied - {""}

    def succession(self, name: str) -> Iterator[str]:
        """The document, its stand-in, and so on. The first that is stored counts."""
        seen = {""}
        while name not in seen:
            yield name
            seen.add(name)
            name = self.stand_ins.get(name, "")

    def decided(self, first: str, second: str) -> Correction | None:
        """The latest correction that says of these very documents that they are the same, or that they differ."""
        for found in reversed(self._naming_any([first])):
            if found.kind == "same" and second in found.documents:
                return found
            if found.kind == "different" and second in (found.others if first in found.documents else found.documents):
                return found
        return None

    def changes_since(self, seen: int, names: Set[str] | None = None) -> list[Change]:
        """What people did after the first `seen` events; with `names`, only to those documents."""
        changes = []
        for number, event in enumerate(self.events[seen:], seen + 1):
            about = event.undoes or str(number)
            found = self.corrections.get(about) or self.undone.get(about)
            if found and (names is None or not names.isdisjoint(found.documents + found.others)):
                changes.append(Change(found, event.time, bool(event.undoes)))
        return changes


_EVENT = msgspec.json.Decoder(Event)
_NO_EFFECT = Event("restored")
_read: WeakKeyDictionary[Store, Log] = WeakKeyDictionary()
_reading = threading.Lock()


def read_log(store: Store) -> Log:
    with _reading:
        known = _read.get(store) or Log()
    # The last known event is read again, since the store may have been made anew.
    start = max(len(known.events), 1)
    events = list(_events_from(store, start))
    if known.events and events[:1] != [known.events[-1]]:
        known, start, events = Log(), 1, list(_events_from(store, 1))
    if start - 1 + len(events) > len(known.events):
        known = Log([*known.events[: start - 1], *events])
    with _reading:
        _read[store] = known
    return known


def _events_from(store: Store, number: int) -> Iterator[Event]:
    """An event that is missing before one that is there was damaged, and one without effect keeps its place."""
    count = _FIRST_READ
    while True:
        keys = [str(number + offset) for offset in range(count)]
        notes = store.read_notes(_NOTES, keys)
        written = keys[: max(map(int, notes), default=number - 1) - number + 1]
        if gaps := [key for key in written if key not in notes]:
            notes |= store.read_notes(_NOTES, gaps)  # or it was written while a server read the later ones
        yield from (_EVENT.decode(notes[key]) if key in notes else _NO_EFFECT for key in written)
        if len(keys) - len(written) > 1:
            return
        number, count = number + len(written), min(8 * count, _LONGEST_READ)


def append(store: Store, event: Event, check: Callable[[Log], object] | None = None) -> str:
    """Returns the event's number. `check` sees the log that the event would follow, and may raise to refuse it.

    An event whose token is in the log already is not written again.
    """
    token = event.token or uuid4().hex
    note = as_json(replace(event, time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), token=token))
    while True:  # each time round, another writer has succeeded
        log = read_log(store)
        if event.token and (number := written(log, token)):
            return number
        if check:
            check(log)
        number = str(len(log.events) + 1)
        if store.add_note_once(_NOTES, number, note) == note:
            return number


def fill_gaps(store: Store) -> None:
    """Put an event without effect in the place of each that damage took, since readers stop at a longer gap."""
    numbers = {int(key) for key, _ in store.notes(_NOTES) if key.isdecimal()}
    if gaps := set(range(1, max(numbers, default=0))) - numbers:
        store.add_notes(_NOTES, dict.fromkeys(map(str, gaps), as_json(_NO_EFFECT)))


def written(log: Log, token: str) -> str:
    """The number of the event that has this token, or ""."""
    return next((str(number) for number, event in enumerate(log.events, 1) if event.token == token), "")
