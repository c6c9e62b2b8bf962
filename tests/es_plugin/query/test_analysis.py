"""Tokens and the query parser, against plain references."""

import sqlite3
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.text.folding import Kind, fold
from onefold.es_plugin.embedded.schema import TOKENIZER
from onefold.es_plugin.query.analysis import index_tokens, spaced_tokens, stream, streams, term, terms
from onefold.es_plugin.query.parser import MAX_QUERY_CHARACTERS, MAX_TERMS, parse
from onefold.es_plugin.search.expansion import expand

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
MIXED = "ab1É ﬁ,\u0301中文國のกิ한"
anything = st.text(st.characters() | st.sampled_from(MIXED + '+#"-“*\0\ud800'), max_size=40)


def plain_tokens(text):
    folded, tokens = fold(text), []
    letters = zip(map(chr, folded.codes), folded.kinds, strict=True)
    for role, run in groupby(letters, lambda letter: int(letter[1] >= Kind.LETTER) + int(letter[1] >= Kind.UNSPACED)):
        run = "".join(character for character, _ in run)
        if role == 2 and len(run) > 1:
            tokens += [run[0], *map("".join, pairwise(run)), run[-1]]
        elif role:
            tokens.append(run)
    return tokens


def holds(text, wanted):
    return f" {' '.join(wanted.tokens)}{'' if wanted.prefix else ' '}" in stream(text).tokens


def test_stored_tokens_do_not_change():
    text = "It’s Ｃ++11, C# — a+b #1 Straße 臺灣很好 iPhone手機 中"
    assert " ".join(index_tokens(text).split()) == (
        "it s c ++ 11 c # a b 1 strasse 台 台湾 湾很 很好 好 iphone 手 手机 机 中"
    )


@seeded
@given(anything.filter(lambda text: not set(map(chr, fold(text).codes)) & set("+#")))
def test_tokens_agree_with_a_plain_reference(text):
    assert index_tokens(text).split() == stream(text).tokens.split() == plain_tokens(text)


@seeded
@given(st.lists(anything, max_size=4))
def test_texts_that_are_analysed_together_come_out_as_each_does_alone(texts):
    def letters(one):
        return [place for place, letter in zip(one.offsets.tolist(), one.tokens, strict=False) if letter != " "]

    alone = list(map(stream, texts))
    assert spaced_tokens(texts) == [one.tokens for one in streams(texts)] == [one.tokens for one in alone]
    assert list(map(letters, streams(texts))) == list(map(letters, alone))
    assert terms(texts) == list(map(term, texts))


@seeded
@given(anything)
def test_sqlite_splits_tokens_as_python_does(text):
    db = sqlite3.connect(":memory:")
    db.execute(f'CREATE VIRTUAL TABLE words USING fts5 (text, tokenize="{TOKENIZER}")')
    db.execute("CREATE VIRTUAL TABLE seen USING fts5vocab (words, instance)")
    db.execute("INSERT INTO words VALUES (?)", [index_tokens(text)])
    assert [token for (token,) in db.execute("SELECT term FROM seen ORDER BY offset")] == index_tokens(text).split()
    db.close()


@seeded
@given(*[st.lists(st.sampled_from(["中", "文", "の", "ก", " ab ", "，", " 7 "]), max_size=5).map("".join)] * 3)
def test_any_stretch_of_a_text_finds_it(before, stretch, after):
    wanted = term(stretch)
    assert wanted is None or holds(before + stretch + after, wanted)


@seeded
@given(st.text("中文の", min_size=1, max_size=4), st.text("中文の，", max_size=8))
def test_unspaced_words_are_found_only_where_they_stand(word, text):
    assert holds(text, term(word)) == (word in text)


@seeded
@given(anything)
def test_any_string_parses_to_plain_tokens(text):
    for found in (
        form.term for clauses in expand(parse(text), "best").broad for clause in clauses for form in clause.forms
    ):
        assert found.tokens and not (found.prefix and len(found.tokens) > 1)
        assert all(token and not set(token) & set(' "*\0\ud800') for token in found.tokens)


@pytest.mark.parametrize(
    ("text", "required", "excluded"),
    [
        ('one "two three" -four -"five six"', ["one", "two three"], ["four", "five six"]),
        ("“two three” «four five» 「北京 x」", ["two three", "four five", "北京 京 x"], []),
        ('"never closed -x', ["never closed x"], []),
        ('well-known - --flag "a"-b', ["well known", "flag", "a", "b"], []),
        ("a –b —c −d ‘e f’ ‹g h› it’s", ["a", "e f", "g h", "it s"], ["b", "c", "d"]),
        ("One one ONE ... -?", ["one"], []),
    ],
)
def test_syntax(text, required, excluded):
    query = expand(parse(text), "all").broad
    assert [" ".join(clause.forms[0].term.tokens) for clause in query.required] == required
    assert [" ".join(clause.forms[0].term.tokens) for clause in query.excluded] == excluded


def test_limits():
    assert parse("a" * MAX_QUERY_CHARACTERS).wanted
    with pytest.raises(InputError, match="5,001 characters"):
        parse("a" * (MAX_QUERY_CHARACTERS + 1))
    many = " ".join(map(str, range(MAX_TERMS + 1)))
    assert expand(parse(many), "best").broad.optional
    with pytest.raises(InputError, match="201 words"):
        expand(parse(many), "all")
