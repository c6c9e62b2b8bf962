import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from onefold.cli.main import main
from texts import prose

RAIN = "Heavy rain closed the northern road before noon today."


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, **texts):
    Path(name).write_text("".join(json.dumps({"id": key, "text": text, "n": 1}) + "\n" for key, text in texts.items()))


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def run(command):
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return lines(result.stdout), result.stderr


def test_sentences_lists_repeats_and_writes_the_documents_without_them():
    like = RAIN.replace("northern", "southern")
    write("in.jsonl", a=f"Hello. {RAIN}", b=f"{RAIN} Bye.", c=like)
    places = [{"id": "a", "start": 7, "end": 7 + len(RAIN)}, {"id": "b", "start": 0, "end": len(RAIN)}]
    assert run("sentences in.jsonl")[0] == [{"sentence": RAIN, "count": 2, "places": places}]

    (found,), _ = run("sentences in.jsonl --similar --cleaned out.jsonl")
    assert found["places"] == [*places, {"id": "c", "start": 0, "end": len(like), "sentence": like}]
    expected = {"a": f"Hello. {RAIN}", "b": "Bye.", "c": like}
    assert lines(Path("out.jsonl").read_text()) == [{"id": key, "text": text, "n": 1} for key, text in expected.items()]


def test_match_finds_a_text_file_in_html_whose_blocks_are_its_paragraphs():
    Path("works").mkdir()
    Path("works/story.txt").write_text(prose(1, 400))
    blocks = ["<p>{}</p>", "<div>{}</div>", "{}<br>", "<blockquote>{}</blockquote>"] * 3
    paragraphs = [line.replace(" ", "\n ") for line in prose(1, 400).splitlines()]
    body = "".join(map(str.format, blocks, paragraphs))
    Path("copy.html").write_text(f"<html><body><article>{body}</article></body></html>")
    write("other.jsonl", other=prose(2, 400).replace("\n", " and so on" * 20 + "\n"))
    (found,), summary = run("match --originals works copy.html other.jsonl --set length_filter=whole")
    assert (Path(found["id"]).name, Path(found["work"]).name, found["share"]) == ("copy.html", "story.txt", 1)
    assert found["passages"][0]["text"].split() == prose(1, 400).rstrip(".").split()
    assert "2 pages: 1 ruled out by their lengths, 1 copy a work" in summary


def test_match_adds_to_a_library_and_matches_against_it():
    write("first.jsonl", one=prose(1))
    write("second.jsonl", two=prose(2))
    write("pages.jsonl", a=prose(2), b=prose(3), c=prose(1))
    run("match --originals works.db --add first.jsonl")
    assert "1 works added; works.db holds 2" in run("match --originals works.db --add first.jsonl second.jsonl")[1]
    found, _ = run("match --originals works.db pages.jsonl")
    assert [(line["id"], line["work"]) for line in found] == [("a", "two"), ("c", "one")]
    assert run("match --originals first.jsonl --originals second.jsonl pages.jsonl")[0] == found


def test_calibrate_chooses_a_window_that_finds_the_samples_copies():
    sentences = prose(1, 480).replace("\n", " ").split(". ")
    repost = ". ".join(sentence + " so" * (at % 4 == 0) for at, sentence in enumerate(sentences))
    write("sample.jsonl", a=". ".join(sentences), b=repost, c=prose(2))
    trials, summary = run("calibrate sample.jsonl --set segment_targets=front,middle,back")
    (best,) = (trial for trial in trials if trial["best"])
    assert (best["missed_copies"], trials[4]["missed_copies"]) == (0, 2)
    assert f"segment_window={best['window']}" in summary


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sentences in.jsonl --cleaned in.jsonl", "also an input"),
        ("sentences in.jsonl --cleaned out.jsonl -o out.jsonl", "both go to"),
        ("sentences in.jsonl --cleaned out.jsonl -o ./out.jsonl", "both go to"),
        ("sentences in.jsonl --set sentence_modulus=1", "sentence_modulus"),
        ("match --originals missing in.jsonl", "missing"),
        ("match --originals empty.jsonl in.jsonl", "empty.jsonl"),
        ("match --originals in.jsonl empty.jsonl -o in.jsonl", "also an input"),
        ("match --originals in.jsonl --add in.jsonl", "not a library"),
        ("match --originals in.jsonl in.jsonl --set length_filter=some", "length_filter"),
        ("calibrate in.jsonl", "several documents"),
        ("calibrate in.jsonl --set run_low=9000", "run_high"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(command, message):
    write("in.jsonl", a=prose(1))
    write("empty.jsonl")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
