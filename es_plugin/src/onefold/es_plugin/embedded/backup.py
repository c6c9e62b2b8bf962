"""Copies an embedded store, also while others write to it."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.embedded.database import Database


def back_up(store: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """One snapshot, in the format that the store has. `target` appears, or is replaced, only once it is whole."""
    file = Path(target).expanduser().resolve()
    with closing(Database(store, check=False)) as source:
        if file == source.file or file.is_dir() or not file.parent.is_dir():
            raise InputError(f"cannot back up to {os.fspath(target)!r}: name another file, in a folder that exists")
        with TemporaryDirectory(prefix=".onefold-", dir=file.parent) as folder:
            draft = Path(folder, "store.db")
            source.copy_to(draft)
            shutil.copymode(source.file, draft)
            draft.replace(file)
