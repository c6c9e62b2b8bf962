import random
import sqlite3
import textwrap
from contextlib import closing

import pytest

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError, StoreError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.originals import Matched, Originals
from texts import chinese, prose

WORKS = [Document(f"work {seed}", prose(seed, 600), title=f"Title {seed}") for seed in range(30)]


@pytest.fixture(scope="module")
def library():
    with Originals.temporary(WORKS) as originals:
        yield originals


def copied(library, text):
    return [copy.work for copy in library.match(Document("page", text)).copies]


def test_a_copy_is_reported_with_its_work_shares_and_passages(library):
    taken = "\n".join(WORKS[3].text.splitlines()[2:8])
    page = f"00 11\n{taken}\n22 33"
    (copy,) = library.match(Document("page", page)).copies
    (passage,) = copy.passages
    assert (copy.work, copy.title) == ("work 3", "Title 3")
    assert (copy.share, copy.work_share) == pytest.approx((1, 6 * 48 / 600), abs=0.03)
    assert page[passage.first_start : passage.first_end] == taken.rstrip(".")
    assert WORKS[3].text[passage.second_start : passage.second_end] == taken.rstrip(".")


def test_equal_lengths_or_a_quotation_are_no_copy(library):
    same_lengths = WORKS[0].text.replace("a", "o").replace("e", "i")
    assert library.match(Document("page", same_lengths)) == Matched(passed=True)
    assert copied(library, " ".join([WORKS[0].text[:300], *prose("other").split()])) == []
    assert copied(library, "") == []


def test_a_length_filter_rules_pages_out_only_if_it_is_chosen(library):
    padded = "\n".join(paragraph + " and so on" * 20 for paragraph in WORKS[0].text.splitlines())
    assert copied(library, padded) == ["work 0"]
    with Originals.temporary(WORKS, Settings(length_filter="run")) as filtered:
        assert filtered.match(Document("page", padded)) == Matched(passed=False)
        assert copied(filtered, WORKS[0].text) == ["work 0"]


@pytest.mark.parametrize("writable", [True, False])
@pytest.mark.parametrize(
    "outdate", ["UPDATE folding SET digest = x'00'", "DROP TABLE folding; PRAGMA user_version = 1"]
)
def test_a_library_made_under_another_folding_is_derived_again(outdate, writable, tmp_path):
    with Originals(tmp_path / "works.db", create=True) as library:
        library.add(WORKS[:2])
    with closing(sqlite3.connect(tmp_path / "works.db")) as db:
        db.executescript(f"UPDATE works SET paragraphs = x'', blocks = x''; {outdate}")
    with Originals(tmp_path / "works.db", Settings(length_filter="run")) as library:
        library._db.execute(f"PRAGMA query_only = {not writable}")  # the superuser may write to any file
        assert copied(library, WORKS[1].text) == ["work 1"]
    with closing(sqlite3.connect(tmp_path / "works.db")) as db:
        assert db.execute("SELECT min(length(blocks)) > 0 FROM works").fetchone() == (writable,)


@pytest.mark.parametrize("seed", range(10))
def test_five_intact_paragraphs_among_others_are_found(library, seed):
    chance = random.Random(seed)
    work, start = chance.choice(WORKS), chance.randrange(8)
    page = [prose("before", 100), *work.text.splitlines()[start : start + 5], prose("after", 200)]
    assert copied(library, "\r\n\r\n  ".join(page)) == [work.id]


def test_an_anthology_names_each_work(library):
    assert sorted(copied(library, WORKS[1].text + "\n" + WORKS[2].text)) == ["work 1", "work 2"]


def test_a_footer_on_many_works_is_no_copy_but_a_work_in_many_editions_is():
    footer = prose("footer")
    works = [Document(str(seed), f"{prose(seed)}\n{footer}") for seed in range(20)]
    editions = [Document(f"edition {at}", f"{'x' * at}\n{prose('story')}") for at in range(20)]
    with Originals.temporary([*works, *editions]) as library:
        assert copied(library, f"{prose('other')}\n{footer}") == []
        assert copied(library, works[7].text) == ["7"]
        assert [work.split()[0] for work in copied(library, prose("story"))] == ["edition"]


def test_short_wrapped_chinese_and_long_works_are_found():
    wrapped = "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in prose("wrapped").splitlines())
    novel = prose("novel", 50_000)
    works = {"poem": chinese("poem", 40), "wrapped": wrapped, "novel": novel, "empty": ""}
    with Originals.temporary(Document(*work) for work in works.items()) as library:
        assert copied(library, f"{prose(1)}\n{works['poem']}\n{prose(2)}") == ["poem"]
        assert copied(library, prose("wrapped")) == ["wrapped"]
        chapter = "\n".join(novel.splitlines()[700:720])
        ((passage,),) = (copy.passages for copy in library.match(Document("page", chapter)).copies)
        assert novel[passage.second_start : passage.second_end] == chapter.rstrip(".")


def test_a_library_is_appended_to_and_loses_nothing(tmp_path):
    def failing():
        yield WORKS[5]
        raise InputError("a bad line")

    with Originals(tmp_path / "works.db", create=True) as library:
        assert copied(library, WORKS[0].text) == []
        assert library.add(WORKS[:2]) == 2
        assert copied(library, WORKS[0].text) == ["work 0"]
    with Originals(tmp_path / "works.db", create=True) as library:
        assert library.add([*WORKS[:3], Document("work 0", prose("revised"))]) == 2
        with pytest.raises(InputError):
            library.add(failing())
    with Originals(tmp_path / "works.db") as library:
        assert len(library) == 4
        assert copied(library, WORKS[0].text) == copied(library, prose("revised")) == ["work 0"]


def test_another_file_or_format_is_refused_and_left_alone(tmp_path):
    with pytest.raises(InputError, match="not a library"):
        Originals(tmp_path / "missing.db")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a library"):
        Originals(tmp_path / "notes.txt", create=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "mine")]
    with pytest.raises(StoreError, match="folder"):
        Originals(tmp_path / "missing" / "works.db", create=True)

    Originals(tmp_path / "works.db", create=True).close()
    with closing(sqlite3.connect(tmp_path / "works.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="format 99"):
        Originals(tmp_path / "works.db")
