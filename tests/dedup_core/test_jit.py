"""Kernels of a small package, compiled and loaded by one process after another."""

import os
import subprocess
import sys

import pytest

SOURCES = {
    "outer.py": """
from onefold.dedup_core.jit import kernel
from sums import limits
from sums.inner import scaled

@kernel
def total(pair):
    return scaled(pair.first) + limits.OFFSET
""",
    "inner.py": """
from onefold.dedup_core.jit import inner_kernel
from sums.limits import TABLE

@inner_kernel
def scaled(number):
    return 10 * TABLE[number]
""",
    "limits.py": """
from collections import namedtuple
import numpy as np

OFFSET, UNUSED = 100, 0
TABLE = np.array([0, 1, 2])
Pair = namedtuple("Pair", "first second")
""",
}
# Imports the package afresh for each line of input, as a new process would, and prints the result and the cache hits.
PROGRAM = """
import sys
for line in sys.stdin:
    for name in [name for name in sys.modules if name.startswith("sums")]:
        del sys.modules[name]
    from sums.limits import Pair
    from sums.outer import total
    print(total(Pair(1, 2)), sum(total.stats.cache_hits.values()), flush=True)
"""


@pytest.fixture
def package(tmp_path):
    (tmp_path / "sums").mkdir()
    for name, source in SOURCES.items():
        (tmp_path / "sums" / name).write_text(source)
    return tmp_path / "sums"


def start(package, **variables):
    program = "import sys; sys.dont_write_bytecode = True" + PROGRAM
    environment = os.environ | {"NUMBA_CACHE_DIR": ""} | variables
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", program], cwd=package.parent, env=environment, **pipes)


def run(process):
    print(file=process.stdin, flush=True)
    result, hits = map(int, process.stdout.readline().split())
    return result, "cached" if hits else "compiled"


def test_a_kernel_is_compiled_again_only_when_something_in_it_changes(package):
    with start(package) as process:
        assert run(process) == (110, "compiled")
    with start(package) as process:
        assert run(process) == (110, "cached")
        for name, old, new, expected in [
            ("limits.py", "100, 0", "100, 7", (110, "cached")),
            ("outer.py", "@kernel", "# A comment.\n@kernel", (110, "cached")),
            ("limits.py", "100, 7", "200, 7", (210, "compiled")),
            ("inner.py", "10 *", "20 *", (220, "compiled")),
            ("limits.py", "[0, 1, 2]", "[0, 3, 4]", (260, "compiled")),
            ("limits.py", "first second", "second first", (280, "compiled")),
            ("outer.py", "import kernel", "import lean_kernel as kernel", (280, "compiled")),
        ]:
            (package / name).write_text((package / name).read_text().replace(old, new))
            assert run(process) == expected, new


def test_kernels_run_where_no_cache_folder_can_be_written(package):
    (package / "__pycache__").write_text("A file in the folder's place stops even root.")
    blocked = str(package / "__pycache__" / "home")
    with start(package, HOME=blocked, XDG_CACHE_HOME=blocked) as process:
        assert [run(process), run(process)] == [(110, "compiled")] * 2


def test_a_cached_kernel_allocates_without_numbas_compiler_being_loaded(tmp_path):
    (tmp_path / "counting.py").write_text(
        "import numpy as np, sys\n"
        "from onefold.dedup_core.jit import kernel\n"
        "count = kernel(lambda size: np.cumsum(np.ones(size, np.int64)))\n"
        "print(count(3), 'numba.np.arraymath' in sys.modules)"
    )
    command = [sys.executable, "-c", "import counting"]
    outputs = [subprocess.check_output(command, cwd=tmp_path, text=True) for _ in range(2)]
    assert outputs == ["[1 2 3] True\n", "[1 2 3] False\n"]
