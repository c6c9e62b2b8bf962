from onefold.dedup_core.methods.lengths.blocks import BLOCK, BlockIndex, run_hashes
from onefold.dedup_core.settings import Settings
from texts import prose


def chosen(works, page):
    index = BlockIndex([run_hashes(work)[::BLOCK] for work in works])
    answers = [[candidate.work for candidate in index.candidates(run_hashes(page), Settings())] for _ in range(2)]
    assert answers[0] == answers[1]
    return answers[0]


def test_the_work_that_explains_most_of_a_page_comes_first():
    works = [prose(0), prose(1, 100), prose(2, 300), prose(3)]
    assert chosen(works, f"{works[1]} {prose('own')} {works[2]}") == [2, 1]
    assert chosen(works, prose("own")) == chosen([], works[0]) == []


def test_editions_that_give_more_hits_than_the_page_has_letters_hide_no_other_work():
    works = [*[prose(0, 400)] * 30, prose(1, 100)]
    assert chosen(works, f"{works[0]} {works[-1]}") == [0, 30]
