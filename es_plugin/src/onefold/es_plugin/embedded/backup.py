"""Copies an embedded store, also while others write to it."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.schema import APPLICATION_ID
from onefold.es_plugin.sqlite_header import application_id


def back_up(store: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """One snapshot, in the format that the store has. `target` appears, or replaces a store, once it is whole."""
    file = Path(target).expanduser().resolve()
    with closing(Database(store, check=False)) as source:
        if file == source.file or file.is_dir() or not file.parent.is_dir():
            raise InputError(f"cannot back up to {os.fspath(target)!r}: name another file, in a folder that exists")
        is_empty = not file.exists() or (file.is_file() and not file.stat().st_size)  # as `mktemp` makes one
        if not is_empty and application_id(file) != APPLICATION_ID:
            raise InputError(f"{os.fspath(target)!r} is not a store, so a backup does not replace it: name another")
        with TemporaryDirectory(prefix=".onefold-", dir=file.parent) as folder:
            draft = Path(folder, "store.db")
            source.copy_to(draft)
            shutil.copymode(source.file, draft)
            draft.replace(file)
