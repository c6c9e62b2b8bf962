"""The log of people's corrections: events that are numbered from 1, and only ever appended."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import filterfalse, zip_longest
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.errors import InputError, NotFoundError
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.protocol import Store

Kind = Literal["same", "different", "represents", "deleted"]
Upkeep = Literal["undo", "moved", "replaced", "returned", "rewritten", "restored"]

LOG = "log"  # the table
_FIRST_READ = 4  # events; nearly always there is none that is new
_LONGEST_READ = 4096
_NAMED = 3  # documents in a message


class Correction(msgspec.Struct, frozen=True):
    """A decision that has not been undone.

    For the kind "different", `documents` differ from `others`. For "same", `others` are tied to them too.
    """

    id: str
    time: str
    kind: Kind
    documents: tuple[str, ...]
    others: tuple[str, ...] = ()
    split: bool = False  # `documents` left their cluster, and `others` stand for all the members that stayed
    overruled: bool = False  # it does not hold, or not wholly: a newer correction or a distinct value contradicts it

    def __str__(self) -> str:
        documents, others = _listed(self.documents), _listed(self.others)
        return {
            "same": f"merged {documents}",
            "different": f"split {documents} from {others}",
            "represents": f"pinned {documents}",
            "deleted": f"deleted {documents}",
        }[self.kind]

    @property
    def names(self) -> tuple[str, ...]:
        return self.documents + self.others


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(f"{name!r:.100}" for name in names[:_NAMED]) + more


class Form(NamedTuple):
    """What a page knew when it offered a correction."""

    seen: int  # the events in the log
    token: str  # its own, so that it counts once however often it is sent


class Action(NamedTuple):
    """The making or the undoing of a correction."""

    correction: Correction
    time: str
    undone: bool
    token: str = ""  # that of its event

    def __str__(self) -> str:
        state = "was undone" if self.undone else "was made"
        return f"correction {self.correction.id} ({self.correction}) {state} at {self.time}"


class StaleError(InputError):
    """A correction was asked for without knowledge of `changes`."""

    def __init__(self, changes: Sequence[Action]) -> None:
        super().__init__(f"{'; '.join(map(str, changes))}: nothing was changed now, so look again before you decide")
        self.changes = changes


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """A correction, or upkeep that keeps the corrections true as documents come and go.

    - "undo" takes back the correction `undoes`.
    - "moved" gives each of `documents` the new id in `others`.
    - "replaced" names in `others` a copy that stands in for each, or "" if it left none. "returned" ends that.
    - "rewritten" says that they have other stories now, so their stand-ins keep the corrections for good.
    - "restored" lifts their deletion.
    """

    kind: Kind | Upkeep
    documents: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    split: bool = False
    undoes: str = ""
    time: str = ""
    token: str = ""  # tells a form that is sent twice, or a reader of a store that was replaced, which event this is


class Log:
    """The events so far, and what follows from them. It never changes.

    With `earlier`, it is that log continued by `events`, and only those are replayed.
    """

    def __init__(self, events: Sequence[Event] = (), earlier: "Log | None" = None) -> None:
        self.events: Sequence[Event] = [*earlier.events, *events] if earlier else events
        self.corrections: dict[str, Correction] = {}  # by id, oldest first
        self.undone: dict[str, Correction] = {}
        self._stand_ins: dict[str, dict[str, str]] = {}  # by correction, for each of its absent documents
        self._naming: dict[str, frozenset[str]] = {}  # corrections' ids, by document and by stand-in
        if earlier:
            self.corrections |= earlier.corrections
            self.undone |= earlier.undone
            self._stand_ins |= earlier._stand_ins
            self._naming |= earlier._naming
        for number, event in enumerate(events, len(self.events) - len(events) + 1):
            self._apply(str(number), event)

    @cached_property
    def deleted(self) -> dict[str, str]:
        """By document, the id of the correction that keeps it out of the store."""
        deletions = (found for found in self.corrections.values() if found.kind == "deleted")
        return {name: found.id for found in deletions for name in found.documents}

    def _apply(self, number: str, event: Event) -> None:
        match event.kind:
            case "same" | "different" | "represents" | "deleted":
                self._put(Correction(number, event.time, event.kind, event.documents, event.others, event.split), {})
            case "undo":
                if event.undoes in self.corrections:  # unless it was lost with a damaged page
                    self.undone[event.undoes] = self.corrections[event.undoes]
                    self._put(replace(self.undone[event.undoes], documents=()), {})
            case _:
                successors = dict(zip_longest(event.documents, event.others, fillvalue=""))
                for found in self.about(event.documents):
                    self._put(*_after_upkeep(event.kind, successors, found, self._stand_ins[found.id]))

    def _put(self, correction: Correction, stand_ins: dict[str, str]) -> None:
        """Add or replace a correction. One that has lost the documents that it was about is dropped."""
        number = correction.id
        before = self._concerned(number)
        if not correction.documents or (correction.kind in ("same", "different") and len(set(correction.names)) < 2):
            self.corrections.pop(number, None)
        else:
            self.corrections[number], self._stand_ins[number] = correction, stand_ins
        for name in before ^ self._concerned(number):
            self._naming[name] = self._naming.get(name, frozenset()) ^ {number}

    def _concerned(self, number: str) -> set[str]:
        """The documents that a correction names, and their stand-ins."""
        found = self.corrections.get(number)
        return {*found.names, *self._stand_ins[number].values()} - {""} if found else set()

    def in_force(self, number: str) -> Correction:
        if number in self.undone:
            raise StaleError([one for one in self.changes_since(0) if one.undone and one.correction.id == number])
        if number not in self.corrections:
            raise NotFoundError(f"there is no correction {number!r:.80} in force: `onefold corrections` lists them")
        return self.corrections[number]

    def about(self, names: Iterable[str]) -> list[Correction]:
        """The corrections that name these documents, or that they stand in for; oldest first."""
        numbers = {number for name in names for number in self._naming.get(name, ())}
        return [self.corrections[number] for number in sorted(numbers, key=int)]

    def names(self, name: str) -> bool:
        """Whether a correction names this document, or has it as a stand-in."""
        return bool(self._naming.get(name))

    @cached_property
    def named(self) -> set[str]:
        """All documents of which `names` is true."""
        return set(filter(self.names, self._naming))

    def has_stand_in(self, name: str) -> bool:
        """Whether some correction takes this document for absent."""
        return any(name in self._stand_ins[number] for number in self._naming.get(name, ()))

    def applied(self, correction: Correction) -> Correction:
        """The correction with stand-ins in place of its absent documents."""
        stand_ins = self._stand_ins[correction.id]
        return _renamed(correction, lambda name: stand_ins.get(name, name)) if stand_ins else correction

    def decided(self, first: str, second: str) -> Correction | None:
        """The latest correction that says of these very documents that they are the same, or that they differ."""
        for found in reversed(self.about([first])):
            if found.kind == "same" and first in found.names and second in found.names:
                return found
            if found.kind == "different" and second in (found.others if first in found.documents else found.documents):
                return found
        return None

    def changes_since(self, seen: int, names: Set[str] | None = None) -> list[Action]:
        """What people did after the first `seen` events; with `names`, only to those documents."""
        changes = []
        for number, event in enumerate(self.events[seen:], seen + 1):
            about = event.undoes or str(number)
            found = self.corrections.get(about) or self.undone.get(about)
            if found and (names is None or not names.isdisjoint(found.names)):
                changes.append(Action(found, event.time, bool(event.undoes), event.token))
        return changes


def _renamed(correction: Correction, new_name: Callable[[str], str]) -> Correction:
    """A document whose new name is "" is left out. One that becomes a member that it was parted from stays that."""
    documents, others = (
        tuple(dict.fromkeys(filter(None, map(new_name, names)))) for names in (correction.documents, correction.others)
    )
    if correction.kind == "different":
        documents = tuple(filterfalse(set(others).__contains__, documents))
    return replace(correction, documents=documents, others=others)


def _after_upkeep(
    kind: str, successors: Mapping[str, str], correction: Correction, stand_ins: dict[str, str]
) -> tuple[Correction, dict[str, str]]:
    """The correction and its stand-ins after an event. `successors` maps the event's `documents` to its `others`."""

    def moved(name: str) -> str:
        return successors.get(name, name)

    def handed_over(name: str) -> str:
        return stand_ins.get(name, "") if name in successors else name

    unaffected = {name: stand_in for name, stand_in in stand_ins.items() if name not in successors}
    match kind, correction.kind:
        case "moved", _:
            return _renamed(correction, moved), {moved(name): moved(stand_in) for name, stand_in in stand_ins.items()}
        case "replaced", "same" | "different":
            carriers = {name: stand_ins.get(name, name) for name in correction.names}
            return correction, stand_ins | {name: moved(old) for name, old in carriers.items() if old in successors}
        case "returned", _:
            return correction, unaffected
        case ("rewritten", "same" | "different" | "represents") | ("restored", "deleted"):
            return _renamed(correction, handed_over), unaffected
    return correction, stand_ins


_EVENT = msgspec.json.Decoder(Event)
NO_EFFECT = Event("restored")
_read: WeakKeyDictionary[Store, Log] = WeakKeyDictionary()
_reading = threading.Lock()


def read_log(store: Store) -> Log:
    """Only the events that this store object has not read before are fetched."""
    with _reading:
        known = _read.get(store) or Log()
    # The last known event is read again, since the store may have been made anew.
    start = max(len(known.events), 1)
    events = list(_events_from(store, start))
    if known.events and events[:1] != [known.events[-1]]:
        known, start, events = Log(), 1, list(_events_from(store, 1))
    if new := events[1:] if known.events else events:
        known = Log(new, known)
    with _reading:
        _read[store] = known
    return known


def _events_from(store: Store, number: int) -> Iterator[Event]:
    """An event that is missing before one that is there was damaged, and one without effect keeps its place."""
    count = _FIRST_READ
    while True:
        keys = [str(number + offset) for offset in range(count)]
        rows = store.read_rows(LOG, keys)
        written = keys[: max(map(int, rows), default=number - 1) - number + 1]
        if gaps := [key for key in written if key not in rows]:
            rows |= store.read_rows(LOG, gaps)  # or it was written while a server read the later ones
        yield from (_EVENT.decode(rows[key]) if key in rows else NO_EFFECT for key in written)
        if len(keys) - len(written) > 1:
            return
        number, count = number + len(written), min(8 * count, _LONGEST_READ)


def fill_gaps(store: Store) -> None:
    """Put an event without effect in the place of each that damage took, since readers stop at a longer gap."""
    numbers = {int(key) for key, _ in store.rows(LOG) if key.isdecimal()}
    if gaps := set(range(1, max(numbers, default=0))) - numbers:
        store.write_rows(LOG, dict.fromkeys(map(str, gaps), as_json(NO_EFFECT)))


def rewrite_events(store: Store, events: Mapping[str, Event]) -> None:
    """By number. Only a migration may do this: other readers of the store would not notice."""
    store.write_rows(LOG, {number: as_json(event) for number, event in events.items()})
    with _reading:
        _read.pop(store, None)
