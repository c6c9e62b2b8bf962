"""`onefold --help`."""

import re

from click.testing import CliRunner

from onefold.cli.main import COMMANDS, main


def test_help_lists_every_command_with_its_whole_summary():
    shown = CliRunner().invoke(main, ["--help"]).stdout.partition("Options:")[2]
    assert set(re.findall(r"^  ([a-z]+)  ", shown, re.MULTILINE)) == set(COMMANDS)
    assert "..." not in shown
