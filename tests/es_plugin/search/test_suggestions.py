"""What the search box offers under filters, inside phrases, and in scripts without spaces."""

import pytest

from fielded import with_fields
from onefold.es_plugin.results import Search
from placed import put, record

TEXTS = "图书馆今天开放。", "新图书馆下周落成。", "スマートフォンを買った。", "กระทรวงแรงงาน ประกาศวันหยุด"


@pytest.fixture
def filled(store, searcher):
    leeds = with_fields(record("leeds", "The night porter and a senior planner."), town="Leeds")
    york = with_fields(record("york", "The night post needs a plasterer.", site="b.example"), town="York")
    put(store, [leeds, york, *(record(text, text) for text in TEXTS)])
    return searcher


def test_filters_count(filled):
    assert sorted(filled.suggest("pla")) == ["planner", "plasterer"]
    assert filled.suggest(Search(query="pla", filters=("town=York",), sort="town")) == ["plasterer"]
    assert filled.suggest("site:a.example pla") == ["site:a.example planner"]
    assert filled.suggest(Search(query="pla", since="2020-01-01")) == []


def test_a_phrase_is_completed_by_what_follows_it(filled):
    assert sorted(filled.suggest('"the night p')) == []
    assert sorted(filled.suggest('"the night po')) == ['"the night porter"', '"the night post"']
    assert filled.suggest('"night pl') == []


def test_texts_without_spaces_or_titles_are_continued(filled):
    for typed, first in {"图书": "图书馆", "图": "图书馆", "กระทรวง": "กระทรวงแรงงาน"}.items():
        assert filled.suggest(typed)[0] == first
    for typed in "图书", "スマート", "กระทรวง":
        suggestions = filled.suggest(typed)
        assert suggestions and all(one.startswith(typed) and one != typed for one in suggestions)
        assert all(not filled.search(one).hits[0].missing for one in suggestions), typed
