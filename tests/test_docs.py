"""The manual's examples run, its links lead somewhere, and it names every command, option and setting."""

import re
import shlex
from pathlib import Path

import click
import msgspec
import pytest

import scenes
from onefold.cli.main import COMMANDS, main
from onefold.crawler.options import SETTING_NAMES
from onefold.dedup_core import Settings
from onefold.es_plugin import Collection

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
}
MANUAL = "\n".join(PAGES.values())


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "python")))
def test_python_examples_run(page, tmp_path, monkeypatch):
    """Those that need a server are run by tests/server."""
    monkeypatch.chdir(tmp_path)
    documents = scenes.shuffled(scenes.copies())
    Path("articles.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(documents))
    with Collection() as collection:
        collection.add(documents)
        collection.settle()
    names = {}
    for block in blocks(page, "python"):
        code = compile(block, page, "exec")
        if not block.startswith("# needs a server"):
            exec(code, names)


def command_lines():
    lines = (line for page in PAGES for block in blocks(page, "sh") for line in block.replace("\\\n", " ").splitlines())
    return sorted({line for line in lines if line.startswith("onefold ")})


@pytest.mark.parametrize("line", command_lines())
def test_command_examples_are_understood(line):
    name, *arguments = shlex.split(line, comments=True)[1:]
    main.get_command(None, name).make_context(name, arguments)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    command, page = main.get_command(None, name), PAGES["docs/commands.md"]
    (row,) = re.findall(rf"^\| `{name}[ `].*", page, re.MULTILINE)
    documented = set(re.findall(r"`(--?[\w-]+)", row + page.partition("## Shared options")[2]))
    options = [option for option in command.params if isinstance(option, click.Option)]
    assert [option.name for option in options if documented.isdisjoint(option.opts + option.secondary_opts)] == []
    assert f"onefold {name}" in command.help


def test_every_setting_is_documented():
    of_methods = {f"ONEFOLD_{name.upper()}" for name in Settings.__struct_fields__}
    names = [*Settings.__struct_fields__, *(set(SETTING_NAMES) - of_methods)]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
    assert set(re.findall(r"`(ONEFOLD_[A-Z_]+)`", PAGES["docs/scrapy.md"])) <= set(SETTING_NAMES)


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
