import random
import re

import pytest

from onefold.dedup_core.clusters.batch import cluster
from onefold.dedup_core.document import Document
from onefold.dedup_core.methods.calibration import WINDOWS, Trial, best_window, try_windows
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.methods.segments import window_hashes, windows_of
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.folding import fold_letters
from onefold.dedup_core.verdict import Reason
from texts import chinese, prose, words


def settings(**chosen):
    return Settings().changed({"method": "segments", **chosen})


def clauses(seed, count):
    return [" ".join(words(f"{seed} {at}", 5)) for at in range(count)]


def copy(first, second, **chosen):
    return method_for(settings(**chosen)).judge(first, [second])[0].copy


def test_the_patents_repost_with_new_first_and_last_clauses_is_found_at_the_fourth_window():
    original = clauses("story", 12)
    repost = ["a new opening", *original[1:-1], "a new ending"]
    first, second = (window_hashes(", ".join(text), settings()) for text in (original, repost))
    assert [one == other for one, other in zip(first, second, strict=True)] == [False, *[True] * 6, False]
    assert windows_of(", ".join(original), settings()).targets == {first[3]}
    assert copy(", ".join(original), ", ".join(repost))


def test_full_and_half_width_marks_case_and_spacing_give_the_same_windows():
    text = chinese(1).replace("。", "，", 9) + prose(1)
    respelt = text.replace("，", ",").replace("。", "｡").replace(".", "．\r\n").upper()
    assert window_hashes(text, settings()) == window_hashes(respelt, settings()) != []
    assert window_hashes("Die Straße ist " + text, settings()) == window_hashes("DIE STRASSE IST " + text, settings())


def test_separators_are_a_setting():
    text = " | ".join(clauses(1, 9))
    assert len(window_hashes(text, settings())) == 1
    assert len(window_hashes(text, settings(segment_separators="|"))) == 5
    assert len(window_hashes("ก" * 30 + " " + "ข" * 30, settings(segment_separators=" ", segment_window=1))) == 2


def test_more_targets_survive_an_edit_in_the_middle():
    original = clauses(1, 41)
    texts = ", ".join(original), ", ".join([*original[:20], "something else", *original[21:]])
    assert not copy(*texts)
    assert copy(*texts, segment_targets="front,middle,back")


def test_a_long_text_is_searched_only_where_targets_lie():
    long = clauses(1, 5000)
    assert len(window_hashes(", ".join(long), settings())) == 199
    assert copy(", ".join(long[60:]), ", ".join(long))
    assert not copy(", ".join(long[:40]), ", ".join(long))
    assert copy(", ".join(long[:40]), ", ".join(long), segment_most_windows=5000)


def test_a_text_shorter_than_a_window_is_one_window_and_a_tiny_one_is_no_text():
    short = ", ".join(clauses(1, 3))
    assert copy(short, short.upper())
    assert not copy(short, ", ".join(clauses(1, 4)))
    for tiny in ("", "Port closed", "1, 2, 3, 4, 5, 6, 7"):
        assert method_for(settings()).judge(tiny, [tiny])[0].reason == Reason.NO_TEXT


def test_stored_hashes_never_change():
    assert window_hashes("One, two, three, four, five hundred and six; 今天天氣很好。", settings()) == [
        42313610049614,
        1095797475032,
    ]


def plain_windows(text, size, targets):
    segments = [letters for part in re.split("[,.，。]", text) if (letters := fold_letters(part))]
    windows = ["".join(segments[at : at + size]) for at in range(max(len(segments) - size, 0) + 1)]
    tenths = {"front": 2, "middle": 5, "back": 8}
    return {windows[(len(windows) - 1) * tenths[target] // 10] for target in targets} - {""}, set(windows)


def random_text(chance):
    parts = chance.choices(["Rain", "wind ", "電腦", "电脑", " ", "é"], k=chance.randrange(14))
    return "".join(part + chance.choice(",.，。 ") for part in parts)


@pytest.mark.parametrize("seed", range(20))
def test_verdicts_and_trials_agree_with_comparing_windows_as_text(seed):
    chance = random.Random(seed)
    size, targets = chance.randint(1, 4), chance.sample(["front", "middle", "back"], chance.randint(1, 3))
    chosen = settings(segment_window=size, segment_targets=targets, segment_least_letters=1)
    texts = [random_text(chance) for _ in range(20)]
    plain = [plain_windows(text, size, targets) for text in texts]
    expected = [[bool(one[0] & other[1] or other[0] & one[1]) for other in plain] for one in plain]
    assert [[verdict.copy for verdict in method_for(chosen).judge(text, texts)] for text in texts] == expected

    labels = [chance.randrange(8) for _ in texts]
    met = [{labels[other] for other in range(20) if other != at and expected[at][other]} for at in range(20)]
    false = sum(bool(others - {label}) for label, others in zip(labels, met, strict=True))
    missed = sum(labels.count(label) > 1 and label not in others for label, others in zip(labels, met, strict=True))
    assert next(try_windows(texts, labels, chosen, [size])) == Trial(size, false, missed)


def test_calibration_chooses_a_window_longer_than_what_unrelated_texts_share():
    texts = [", ".join([*clauses(seed, 8), *clauses("notice", 7), *clauses(f"{seed} end", 8)]) for seed in range(6)]
    assert best_window(try_windows(texts, range(6), settings())) == 8
    assert best_window(Trial(window, 0, 0) for window in WINDOWS) == 5


def test_the_method_clusters_documents():
    texts = [prose(1), prose(2), "Reposted. " + prose(1)]
    found = cluster([Document(str(at), text) for at, text in enumerate(texts)], settings())
    assert found[0].cluster == found[2].cluster != found[1].cluster
