import re
from pathlib import Path

import pytest

import onefold.crawler
from onefold.crawler.options import SETTING_NAMES, read_setup
from onefold.dedup_core.errors import SettingError

MANUAL = "".join((Path(__file__).parents[2] / "docs" / page).read_text() for page in ("scrapy.md", "crawling.md"))


def test_values_may_be_text_and_reach_their_groups():
    setup = read_setup(
        {
            "BOT_NAME": "mine",
            "ONEFOLD_STORE": Path("news.db"),
            "ONEFOLD_BATCH_SIZE": "7",
            "ONEFOLD_REVISIT": "False",
            "ONEFOLD_ORIGINALS": "a.txt,b.txt",
            "ONEFOLD_TEXT_FIELD": "body",
            "ONEFOLD_STRICTNESS": "strict",
            "ONEFOLD_METHOD": None,
            "ONEFOLD_API_KEY": "hunter2",
        }
    )
    options = setup.options
    assert (options.store, options.batch_size, options.revisit) == ("news.db", 7, False)
    assert (options.originals, setup.fields.text) == (("a.txt", "b.txt"), "body")
    assert (setup.chosen, setup.server) == ({"strictness": "strict"}, {"api_key": "hunter2"})
    assert "hunter2" not in repr(setup)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("ONEFOLD_STOR", "x", "the nearest is ONEFOLD_STORE"),
        ("ONEFOLD_ACTION", "delete", "ONEFOLD_ACTION = 'delete': choose one of 'mark', 'drop'"),
        ("ONEFOLD_BATCH_SIZE", "0", "ONEFOLD_BATCH_SIZE = '0'"),
        ("ONEFOLD_FLUSH_SECONDS", "soon", "ONEFOLD_FLUSH_SECONDS = 'soon'"),
        ("ONEFOLD_URL_FIELD", ["a"], "name of an item's field"),
        ("ONEFOLD_METHOD", "magic", "pat-tree"),
    ],
)
def test_a_bad_setting_is_named_with_its_remedy(name, value, message):
    with pytest.raises(SettingError, match=re.escape(message)):
        read_setup({name: value})


def test_the_manual_has_every_setting_and_stat():
    source = "".join(
        path.read_text() for path in Path(onefold.crawler.__file__).parent.rglob("*.py") if path.parent.name != "files"
    )
    stats = set(re.findall(r'(?:count\("|no_page\(visit, "|counts\["|"onefold/)(\w+)"', source)) | {
        "stored",
        "copies",
        "unchanged",
        "new",
        "changed",
        "missing",
        "walled",
    }
    names = {name for name, group in SETTING_NAMES.items() if group != "chosen"} | {f"onefold/{s}" for s in stats}
    assert {name for name in names if f"`{name}`" not in MANUAL} == set()
