import pytest

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.fingerprint.edits import is_edit, overlap
from texts import chinese, edited, prose

PAIRS = {
    "a fifth of the words changed": (prose(1), edited(prose(1), 0.2), True),
    "cut to its opening": (prose(1, 40), prose(1, 2000), True),
    "a new ending": (chinese(1), chinese(1)[:200] + chinese(2, 60), True),
    "only a footer shared": (prose(1) + prose("footer", 120), prose(2) + prose("footer", 120), False),
    "unrelated": (chinese(1), chinese(2), False),
    "emptied": (prose(1), "", False),
}


@pytest.mark.parametrize(("old", "new", "expected"), PAIRS.values(), ids=PAIRS)
def test_an_edit_is_told_from_another_story(old, new, expected):
    first, second = fingerprint([Document("page", text, title="Story of the day") for text in (old, new)]).to_bytes()
    assert is_edit(first, second) == is_edit(second, first) == overlap(old, new).is_edit == expected


def test_a_single_line_is_compared_whole():
    assert all(overlap("Blue shirt, 20 euros", f"Blue shirt, {price} euros").is_edit for price in range(100))
    assert not overlap("Blue shirt, 20 euros", "Red kettle, 20 euros").is_edit
