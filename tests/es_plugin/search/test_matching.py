"""Which documents a query finds, and how the match is shown."""

import pytest

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.methods.sentences import sentence_hashes
from onefold.es_plugin.results import Search
from placed import commit, ids, put, record

TEXTS = {
    "english": "The Café’s owner said it's a naïve plan, in C++ and C#.",
    "vitamin": "Vitamin C is a plan of its own, said the owner.",
    "simplified": "北京大学发布了新款iPhone手机的软件。",
    "traditional": "臺灣的圖書館很安靜，貓也喜歡",
    "japanese": "東京でラーメンを食べました。",
    "korean": "서울에서 회의가 열렸다.",
    "thai": "นายกรัฐมนตรีเดินทางไปเชียงใหม่วันนี้",
    "arabic": "قَالَ الوزير إن الاقتصاد ينمو ٢٠٢٦",
    "hindi": "दिल्ली में हिन्दी की किताब",
}
# Query: the document that it finds, and what is marked there.
FINDS = {
    "CAFE": ("english", "Café"),
    "it’s": ("english", "it&#x27;s"),
    "c++": ("english", "C++"),
    "c#": ("english", "C#"),
    '"owner said"': ("english", "owner said"),
    "plan -vitamin": ("english", "plan"),
    'plan -"owner said"': ("vitamin", "plan"),
    "大学": ("simplified", "大学"),
    "軟件": ("simplified", "软件"),
    "款iphone手": ("simplified", "款iPhone手"),
    "iPhone 軟件 北京": ("simplified", "iPhone"),
    '"发布了新款 iphone 手机"': ("simplified", "发布了新款iPhone手机"),
    "图书馆": ("traditional", "圖書館"),
    "台湾": ("traditional", "臺灣"),
    "猫": ("traditional", "貓"),
    "书": ("traditional", "書"),
    "欢": ("traditional", "歡"),
    "ラーメン": ("japanese", "ラーメン"),
    "서울": ("korean", "서울"),
    "เชียงใหม่": ("thai", "เชียงใหม่"),
    "قال": ("arabic", "قَالَ"),
    "2026": ("arabic", "٢٠٢٦"),
    "हिन्दी": ("hindi", "हिन्दी"),
}


@pytest.fixture
def filled(store, searcher):
    put(store, [record(id, text) for id, text in TEXTS.items()])
    return searcher


def test_words_are_found_and_marked_in_the_pages_own_script(filled):
    for query, (id, marked) in FINDS.items():
        results = filled.search(Search(query=query, match="all"))
        assert ids(results) == [id], query
        assert f"<mark>{marked}</mark>" in results.hits[0].highlight, query
        assert results.hits[0].snippet == TEXTS[id]
        best = filled.search(query).hits[0]
        assert (best.id, best.missing) == (id, ()), query
        assert f"<mark>{marked}</mark>" in best.highlight, query


def test_parts_of_words_and_words_out_of_order_are_not_found(filled):
    for query in ["own er", "vita", '"said owner"', "学大", "北大", "静猫", "दिल", "owner 北京"]:
        assert filled.search(Search(query=query, match="all")).total == 0, query


def test_no_query_string_is_syntax(filled):
    for query in ["*", '"', "-", "(", "???", "\0", "\ud800", "owner AND 北京", "title:owner", "NEAR(a b)", "vita*"]:
        assert filled.search(Search(query=query, match="all")).total == 0, query
    for query in ["^owner", "(owner", 'owner"', "owner\0", "{owner}", "+owner", "\\owner\ud800", "owner " * 150]:
        assert sorted(ids(filled.search(query))) == ["english", "vitamin"], query


def test_only_exclusions_browse_the_rest(filled):
    assert set(ids(filled.search("-owner -猫"))) == TEXTS.keys() - {"english", "vitamin", "traditional"}


def test_markup_in_a_page_stays_text(store, searcher):
    put(store, [record("a", "<script>alert('x')</script> & <mark>more")])
    (hit,) = searcher.search("alert").hits
    assert hit.snippet == "<script>alert('x')</script> & <mark>more"
    assert hit.highlight == "&lt;script&gt;<mark>alert</mark>(&#x27;x&#x27;)&lt;/script&gt; &amp; &lt;mark&gt;more"


def test_words_may_be_divided_between_title_and_text_but_a_phrase_may_not(store, searcher):
    put(store, [record("a", "strike begins", title="Harbour")])
    assert ids(searcher.search("harbour strike")) == ["a"]
    assert ids(searcher.search('"harbour strike"')) == ids(searcher.search("strike -harbour")) == []


def test_replaced_and_deleted_words_are_gone(store, searcher):
    put(store, [record("a", "apple 苹果", title="Fruit"), record("b", "apple")])
    put(store, [record("a", "pear")])
    assert [ids(searcher.search(query)) for query in ("apple", "苹果", "fruit", "pear")] == [["b"], [], [], ["a"]]
    commit(store, deleted=["a", "b"])
    put(store, [record("c", "plum")])
    assert [ids(searcher.search(query)) for query in ("apple", "pear", "plum")] == [[], [], ["c"]]


def test_holding_finds_whole_sentences_and_no_collision(store, searcher, monkeypatch):
    sentence = "The port will stay closed until Friday morning."
    texts = {
        "original": f"A storm is coming from the west. {sentence}",
        "copy": f"{sentence.upper()} Ferries will not sail before then.",
        "longer": f"Nobody believes that {sentence}",
    }
    put(store, [record(id, text, core="original") for id, text in texts.items()])
    monkeypatch.setattr("onefold.es_plugin.storage.entry.sentence_hashes", lambda _: sentence_hashes(sentence))
    put(store, [record("collision", "Other words entirely.")])
    assert sorted(ids(searcher.holding(sentence))) == ["copy", "original"]
    assert searcher.holding(Search(query=sentence)).total == 1
    with pytest.raises(InputError, match="not a sentence"):
        searcher.holding("...")
