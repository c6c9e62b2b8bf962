"""A server analyses a text once, with the standard analyser, and still finds all that Onefold's own tokens would."""

import random

import pytest

from onefold.es_plugin.query.analysis import index_tokens
from onefold.es_plugin.server.standard_analyser import standard_tokens, windows
from onefold.es_plugin.server.supplement import supplement
from servers import call

PIECES = [
    *("the", "Harbour", "ferry", "41", "café", "İSKELE", "Straße", "it's", "3.5", "Wi-Fi", "a_b", "C++", "C#", "x²"),
    *("soft\u00adhyphen", "😀", "©", "паром", "новый", "λόγος", "الحكومة", "أسعار", "שלום", "सोमवार", "１２", "٣"),
    *("上海房价", "渡輪", "東京の映画", "ゲーム", "ｹﾞｰﾑ", "々", "ท่าเรือ", "항구", "\u202f", "_", "\0"),
]
GAPS = [" ", " ", " ", " ", "", ", ", ".", "\n", "，", "’", " (", "/"]


def analysed(server, text):
    return [token["token"] for token in call("POST", f"{server}/_analyze", {"text": text})["tokens"]]


def has(tokens, phrase):
    return f" {' '.join(phrase)} " in f" {' '.join(tokens)} "


def test_plain_words_and_simplified_chinese_need_no_supplement():
    assert supplement("The ferry (number 41) left; 上海房价，上涨。 Паром ушел.").tokens == ""


def test_a_supplement_holds_only_the_words_around_those_that_differ():
    text = "one two three café four five six seven eight it's nine ten eleven"
    assert " ".join(supplement(text).tokens.split()) == "two three cafe four five _ seven eight it s nine ten"


@pytest.mark.parametrize("seed", range(3))
def test_each_part_of_any_phrase_is_in_the_text_or_in_the_supplement(server, seed):
    choose = random.Random(seed)
    plain = ["dock", "strike", "pay", "talks", "港口", "今天"]
    for _ in range(30):
        text = "".join(choose.choice(choose.choice([plain] * 4 + [PIECES])) + choose.choice(GAPS) for _ in range(60))
        raw, added, ours = analysed(server, text), supplement(text).tokens.split(), index_tokens(text).split()
        for start in range(len(ours)):
            for part in windows(ours[start : start + 5]):
                assert has(added, part) or has(raw, standard_tokens(part) or ["?"]), (part, text)


def test_the_server_reads_as_onefold_does_every_character_that_gets_no_supplement(server):
    characters = [*map(chr, (*range(0x0E80), *range(0x2000, 0x2100), *range(0x3000, 0x3100), *range(0xFE00, 0xFFFF)))]
    texts = [pattern.replace("?", one) for one in [*characters, "一", "龥"] for pattern in ("a?a", "a? ?a", "1?1")]
    plain = [text for text in texts if not supplement(text).tokens]
    assert len(plain) > 2000
    for at in range(0, len(plain), 1500):
        text = " ".join(plain[at : at + 1500])
        assert analysed(server, text) == standard_tokens(index_tokens(text).split())
