"""The `onefold` command as a process of its own, which `python -m onefold.cli` is too."""

import atexit
import gc
import io
import os
import sys


def run() -> None:
    # Imports and documents make many objects and few cycles: collecting often, or at exit, only costs time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads for matrices would spin beside ours
    if "crawl" not in sys.argv:  # there, users' own components may run
        sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]  # numba would load it, if installed, for nothing
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # the locale's encoding, as on Windows, may lack a text's letters
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    from onefold.cli.main import main

    main(prog_name="onefold")


if __name__ == "__main__":
    run()
