import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.dedup_core import Document, Reason, cluster, compare
from onefold.dedup_core.document import MAX_TEXT_CHARACTERS
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.fingerprint.editions import release_of
from onefold.dedup_core.text.folding import Kind, fold, fold_letters
from onefold.dedup_core.text.signs import SIGNS
from onefold.dedup_core.text.titles import title_of
from onefold.dedup_core.urls import locate, site_of
from texts import prose

seeded = settings(derandomize=True, deadline=None, max_examples=200)
any_text = st.text(st.characters() | st.sampled_from("aéß1２.ﬃ 臺灣がก\x00\ud800"), max_size=300)


def one(text, **fields):
    return fingerprint([Document("a", text, **fields)]).one(0)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Straße, CAFÉ!", "strassecafe"),
        ("cafe\u0301 ﬁne co\u00adop", "cafefinecoop"),
        ("Ｎｏ．１２ ٣٤ ५", "no12345"),
        ("Œuvre, Cæsar", "oeuvrecaesar"),
        ("ｶﾞｽ か\u3099 \u1112\u1161\u11ab", "ガスが한"),
        ("臺灣裡面", "台湾里面"),
        ("أَحْمَد", "احمد"),
        ("हिन्दी กิน が", "हिन्दीกินが"),
    ],
)
def test_folding(written, plain):
    assert fold_letters(written) == plain


@seeded
@given(any_text)
def test_folding_twice_changes_nothing_and_offsets_point_home(text):
    assert fold_letters(fold_letters(text)) == fold_letters(text)
    letters = fold(text).letters()
    assert all(chr(code) in fold_letters(text[at]) for code, at in zip(letters.codes, letters.offsets, strict=True))


@seeded
@given(any_text)
def test_the_kernel_folds_as_the_table_does(text):
    text = text.translate(dict.fromkeys(map(ord, SIGNS)))
    kinds = fold(text).letters().kinds
    assert layout.word(one(text), layout.SIZE) == len(kinds) + 2 * np.sum(kinds == Kind.WIDE)
    assert layout.word(one(text), layout.DIGEST) == layout.word(one(fold_letters(text)), layout.DIGEST)


@seeded
@given(st.lists(st.tuples(any_text, any_text, any_text), max_size=6))
def test_a_fingerprint_does_not_depend_on_its_batch(fields):
    documents = [Document(str(n), *row) for n, row in enumerate(fields)]
    alone = [fingerprint([document]).one(0) for document in documents]
    assert fingerprint(documents).to_bytes() == alone
    assert all(len(set(keys)) == len(keys) and max(keys, default=0) < 2**47 for keys in map(layout.keys_of, alone))
    assert len(cluster(documents)) == len(documents)


@pytest.mark.parametrize("unit", ["a", "ﬃ", "1 ab ", "中", "the same line\n"])
def test_a_huge_text_that_repeats_itself_has_a_bounded_fingerprint(unit):
    text = unit * (1_000_000 // len(unit))
    assert len(one(text, title=unit * 1000)) < 80_000
    assert compare(text, text).reason == Reason.SAME_TEXT


def test_a_book_and_its_first_half_are_copies():
    book = prose("book", 100_000)
    assert compare(book, book[: len(book) * 6 // 10]).copy


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="over the limit"):
        Document("a", "x" * (MAX_TEXT_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("url", "stem", "number"),
    [
        ("https://a.example/read?page=2&utm_source=x", "a.example/read", 2),
        ("https://a.example/read/page/3/", "a.example/read", 3),
        ("https://a.example/news/48213_2.html", "a.example/news/48213.html", 2),
        ("https://a.example/shop/kettle-4711_87/", "a.example/shop/kettle-4711", 0),
        ("https://a.example/show.php?pg=2&id=7", "a.example/show.php&id=7", 2),
        ("https://a.example/item/2", "a.example/item", 0),
        ("https://a.example/index.php?page=7", "a.example/index.php", 0),
    ],
)
def test_page_numbers_in_urls(url, stem, number):
    assert locate(url)[2:4] == (stem, number)


def test_sites():
    assert site_of("HTTPS://user:secret@WWW.A.example:443/x") == "a.example"
    assert site_of("http://[::1]:8000") == "[::1]:8000"
    assert site_of("https://m.a.example") == "a.example" != site_of("https://m.example")
    assert site_of("notes/a.txt") == ""


@pytest.mark.parametrize(
    ("title", "number"),
    [
        ("Tides - Page 2 of 5", 2),
        ("Tides (2/3)", 2),
        ("Tides 第3页", 3),
        ("Tides (2)", 0),
        ("Top 10", 0),
        ("Case for P30", 0),
    ],
)
def test_page_numbers_in_titles(title, number):
    stem, found, _ = title_of(Document("a", "", title=title), page_url=False)
    assert (found, stem.strip(" -")) == (number, "Tides" if number else title)


@pytest.mark.parametrize(
    ("page", "unversioned"),
    [
        ("a.example/docs/3.11/os.html", "a.example/docs/os.html"),
        ("a.example/14/os.html", "a.example/os.html"),
        ("a.example/en/stable/os.html", "a.example/en/os.html"),
        ("a.example/jobs/14/apply", "a.example/jobs/14/apply"),
        ("a.example/2024/03/15/weather", "a.example/2024/03/15/weather"),
        ("a.example/releases/3.11", "a.example/releases/3.11"),
    ],
)
def test_releases_in_urls(page, unversioned):
    assert release_of(page).page == unversioned
