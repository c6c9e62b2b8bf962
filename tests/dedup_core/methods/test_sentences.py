import random
import textwrap

import pytest

from onefold.dedup_core.methods.repeats import find_repeats, without_repeats
from onefold.dedup_core.methods.sentences import sentence_hashes, sentence_spans, sentences_of, words_taken
from onefold.dedup_core.settings import Settings
from texts import prose

SETTINGS = Settings()
RAIN = "Heavy rain closed the northern road today."


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def fingerprint(sentence, settings=SETTINGS):
    (found,) = sentences_of(sentence, settings)
    return found.fingerprint


def cleaned(*texts, similar=False):
    return list(without_repeats(texts, find_repeats(texts, SETTINGS, similar=similar)))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith paid $1.50 at example.org in the U.S. Senate.", '"Why?" he asked.', "Prof. J. Lee left!", "Bye"],
        ["他说：“今天天气很好。”", "真的吗？！", "是的"],
        ["Это первое предложение.", "А это второе."],
        ["هل وصل القطار؟", "نعم."],
        [],
    ],
)
def test_sentences_end_at_stops_but_not_in_figures_or_abbreviations(sentences):
    assert split(" " + " ".join(sentences) + "\r\n") == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_text_has_the_sentences_of_the_unwrapped(line_end):
    paragraphs = ["A headline", *prose(1).splitlines()]
    wrapped = "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in paragraphs).replace("\n", line_end)
    assert [" ".join(sentence.split()) for sentence in split(wrapped)] == split("\n".join(paragraphs))
    assert sentence_hashes(wrapped) == sentence_hashes("\n".join(paragraphs))


def test_the_table_gives_longer_sentences_more_words():
    assert [words_taken(words, SETTINGS) for words in (3, 5, 7, 8, 11, 12, 16, 90)] == [3, 5, 5, 8, 8, 12, 16, 16]


def test_a_fingerprint_is_the_residues_of_the_leading_words_codes():
    codes = [0xE4B8AD, 0xE69687, ord("o") + ord("k"), 0xE5AD97, ord("4") + ord("2")]
    assert fingerprint("中文 OK，字 42 left out。") == bytes(code % 251 for code in codes)


@pytest.mark.parametrize("seed", range(10))
def test_fingerprints_agree_with_encoding_each_letter(seed):
    chance = random.Random(seed)
    settings = SETTINGS.changed({"sentence_modulus": chance.randint(2, 256)})
    words = chance.choices(["rain", "x", "2027", "дом", "中", "文", "𠀀", "ก"], k=chance.randint(5, 30))
    codes = [sum(int.from_bytes(letter.encode()) for letter in word) for word in words]
    expected = bytes(code % settings.sentence_modulus for code in codes[: words_taken(len(words), settings)])
    assert fingerprint(" ".join(words), settings) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The form was lost in the post.", "The from was lots in the stop."),
        ("The court found him entirely guilty.", "The court found him entirely innocent."),
        ("Shares moved by -5 points today.", "Shares moved by 5 points today."),
    ],
)
def test_equal_fingerprints_never_remove_a_sentence_that_differs(first, second):
    assert fingerprint(first) == fingerprint(second)
    assert cleaned(first, second) == cleaned(first, second, similar=True) == [first, second]


@pytest.mark.parametrize(
    "code",
    [
        "from tides.tables import high_water, low_water",
        "pip install tide tables for all ports",
        "SELECT name FROM ports WHERE depth IS NULL",
        "Port port = new Port(name, depth, tide);",
        "# This keeps the boats off the sand.",
        'def moor(boat):\n    """Ties the boat up.\n\n    It must be at the quay already.\n    """\n    return boat',
        "```\nAll the boats are in the harbour.\n```",
    ],
)
def test_lines_of_code_stay(code):
    text = f"{RAIN}\n{code}\nShare this page with your friends"
    assert code in cleaned(text, text)[1]  # also where the lines look like one wrapped paragraph
    text = f"{RAIN}\n" * 9 + text
    assert cleaned(text, text)[1] == code


def test_what_follows_a_cut_keeps_its_indentation():
    assert cleaned(RAIN, f"So:\n\n{RAIN}\n    x = 1\n    y = 2")[1] == "So:\n\n    x = 1\n    y = 2"


def test_repeats_go_and_paragraphs_stay():
    assert cleaned(f"  {RAIN} Yes.\n", f"{RAIN} One. {RAIN} Two. {RAIN}\n\nYes.\n{RAIN}\nEnd. {RAIN}", RAIN) == [
        f"  {RAIN} Yes.\n",
        "One. Two.\n\nYes.\nEnd.",
        "",
    ]
    assert cleaned("今天天气很好。我们去公园。今天天气很好。回家吧。") == ["今天天气很好。我们去公园。回家吧。"]


@pytest.mark.parametrize("seed", range(20))
def test_repeats_and_similar_sentences_agree_with_comparing_every_pair(seed):
    chance = random.Random(seed)
    settings = SETTINGS.changed({"sentence_agreement": chance.choice([0.5, 0.8, 1])})
    sentences = [" ".join(chance.choices(["ab", "ba", "cd"], k=chance.choice([5, 6, 8]))) for _ in range(120)]
    prints = [fingerprint(sentence) for sentence in sentences]

    def alike(one, other):
        if len(prints[one]) != len(prints[other]):
            return False
        equal = sum(a == b for a, b in zip(prints[one], prints[other], strict=True))
        return equal >= settings.sentence_agreement * len(prints[one])

    for similar, belongs in ((False, lambda one, other: sentences[one] == sentences[other]), (True, alike)):
        groups = {}
        for at, sentence in enumerate(sentences):
            leader = next((other for other in groups if belongs(at, other)), at)
            groups.setdefault(leader, []).append((at, sentence in sentences[:at]))
        found = [[(at.text, at.repeat) for at in group] for group in find_repeats(sentences, settings, similar=similar)]
        assert sorted(found) == [group for group in groups.values() if len(group) > 1]


def test_a_sentence_has_the_hashes_that_its_text_stores():
    text = f"A headline\n{RAIN} Mr. Smith paid $1.50 for the ferry ticket.\n我的電腦壞了三天。"
    for sentence in (RAIN.upper(), "mr. smith paid $1.50 for the ferry ticket", "我的电脑坏了三天"):
        assert set() < set(sentence_hashes(sentence)) < set(sentence_hashes(text))
    assert set(sentence_hashes(RAIN.replace("today", "again"))).isdisjoint(sentence_hashes(text))


def test_stored_hashes_never_change():
    assert sentence_hashes("The ferry left at 9. 今天天氣很好。Yes!") == [79475857441956, 86343424646530]
