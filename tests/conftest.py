"""Marks the tests that use a live server, and gives fixtures for tests of files and commands."""

import json
import resource
import subprocess
import sys

import pytest
from click.testing import CliRunner

from onefold.cli.main import main
from onefold.crawler.files.reading import read_documents
from servers import SERVERS
from texts import edited, headline, prose


def pytest_itemcollected(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    if any(isinstance(value, str) and value in SERVERS for value in parameters):
        item.add_marker("live")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ONEFOLD_STORE", raising=False)


@pytest.fixture
def articles():
    """Makes records of which each even one and the next are copies."""

    def make(count=6):
        return [
            {
                "id": str(100 + number),
                "url": f"https://site{number}.example/story",
                "title": headline(number // 2),
                "text": edited(prose(number // 2, 150), 0.02, number) + '\nDer "Bäcker" grüßt; Größe, café, Müller.',
                "published": f"2026-03-{2 + number * 3 % 27:02}",
            }
            for number in range(count)
        ]

    return make


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text, or records as JSON Lines, and returns the name."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def read():
    """Returns the documents of some files, and their problems as text."""

    def read_all(*paths, **options):
        problems = []
        documents = list(read_documents(paths, on_problem=problems.append, **options))
        return documents, list(map(str, problems))

    return read_all


@pytest.fixture
def run():
    """Runs the command in this process. `rows` of the result is its standard output, parsed."""

    def invoke(*arguments, input=None):
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        result.rows = [json.loads(line) for line in result.stdout.split("\n") if line]
        return result

    return invoke


@pytest.fixture
def run_capped():
    """Runs the command as a process of its own, under limits such as `FSIZE=4096`."""

    def invoke(*arguments, **limits):
        def cap():
            for name, value in limits.items():
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

        command = [sys.executable, "-m", "onefold.cli", *arguments]
        return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, timeout=300)

    return invoke
