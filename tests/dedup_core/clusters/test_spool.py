import pytest

from onefold.dedup_core.clusters import spool
from onefold.dedup_core.clusters.spool import Spool

TEXTS = ["plain", "", "caf\xe9", "\ufeffbegins with a byte-order mark", "\ufffe", "中文 and \U0001f600", "\0"]


@pytest.mark.parametrize("in_memory", [10, 10_000])
def test_texts_come_back_whichever_batch_is_written_first(in_memory, monkeypatch):
    monkeypatch.setattr(spool, "_IN_MEMORY", in_memory)
    texts = Spool()
    first, second = texts.reserve(TEXTS[:3]), texts.reserve(TEXTS[3:])
    second()
    first()
    assert texts.add("last") == len(TEXTS)
    assert [texts.read(number) for number in range(len(TEXTS) + 1)] == [*TEXTS, "last"]
