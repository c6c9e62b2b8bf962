"""Times whole processes in turn, and prints medians, ratios and peak memory. Every benchmark uses it."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ONEFOLD = (sys.executable, "-m", "onefold.cli")
PEER = (sys.executable, os.fspath(Path(__file__).with_name("peers.py")))
Argv = Sequence[str | os.PathLike[str]]

# A process's peak memory counts that of the process that started it, so a small one starts and measures each.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, megabytes, usage.ru_utime + usage.ru_stime)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak_megabytes: float
    processor_seconds: float  # user and system, of all threads: the figure to trust on a busy machine


def milliseconds(call: Callable[[], object]) -> float:
    """Of one call within this process."""
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def run(argv: Argv) -> Measure:
    """Run a process to its end, with its output discarded; a failure stops the benchmark."""
    done = subprocess.run([sys.executable, "-S", "-c", LAUNCHER, *argv], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, argv))} failed:\n{done.stderr}")
    return Measure(*map(float, done.stdout.split()))


def race(
    title: str, runners: Mapping[str, Argv], repeats: int = 3, before: Callable[[str], object] | None = None
) -> dict[str, Measure]:
    """Run each in turn, `repeats` times. Ratios are times over the first runner's; `before` gets a runner's name."""
    measures: dict[str, list[Measure]] = {name: [] for name in runners}
    for _ in range(repeats):
        for name, argv in runners.items():
            if before:
                before(name)
            measures[name].append(run(argv))
    medians = {
        name: Measure(
            statistics.median(m.seconds for m in runs),
            max(m.peak_megabytes for m in runs),
            statistics.median(m.processor_seconds for m in runs),
        )
        for name, runs in measures.items()
    }
    first = next(iter(medians.values()))
    print(title)
    for name, median in medians.items():
        clock = f"{median.seconds:8.2f} s {median.seconds / first.seconds:6.2f}x"
        processor = f"{median.processor_seconds:8.2f} s {median.processor_seconds / first.processor_seconds:6.2f}x"
        print(f"  {name:28} {clock} {median.peak_megabytes:7.0f} MB   processor {processor}", flush=True)
    return medians
