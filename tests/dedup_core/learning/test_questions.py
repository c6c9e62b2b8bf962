"""The order of the review queue."""

from onefold.dedup_core.learning.questions import Candidate, Topic, teaching_order

WIKI, SHOP, NEWS = Topic("wiki", "title", False), Topic("shop", "listing", False), Topic("", "", True)


def asked(candidates, answered=()):
    order = teaching_order(candidates, answered)
    assert sorted(order) == list(range(len(candidates)))
    return [candidates[number] for number in order]


def test_a_large_topic_comes_first_and_leaves_room_for_the_others():
    candidates = [Candidate(SHOP, 0.3)] * 20 + [Candidate(WIKI, 0.3)] * 200 + [Candidate(NEWS, 0.3)] * 10
    topics = [one.topic for one in asked(candidates)]
    assert topics[0] == WIKI and set(topics[:6]) == {WIKI, SHOP, NEWS}


def test_a_topic_on_which_the_judge_was_wrong_is_asked_before_one_on_which_it_was_right():
    candidates = [Candidate(SHOP, 0.2)] * 60 + [Candidate(WIKI, 0.2)] * 40
    assert asked(candidates)[0].topic == SHOP
    assert asked(candidates, [(SHOP, False), (WIKI, True)])[0].topic == WIKI


def test_a_rule_that_was_wrong_on_one_site_is_doubted_on_another():
    other_wiki = WIKI._replace(site="other wiki")
    candidates = [Candidate(SHOP, 0.2)] * 60 + [Candidate(other_wiki, 0.2)] * 40
    assert asked(candidates, [(WIKI, True)] * 2)[0].topic == other_wiki


def test_a_rule_that_decides_a_few_pairs_on_each_of_many_sites_is_asked_early():
    scattered = [Candidate(WIKI._replace(site=f"wiki {number}"), 0.2) for number in range(100)] * 2
    assert asked([Candidate(SHOP, 0.2)] * 20 + scattered)[0].topic.rule == WIKI.rule


def test_a_rules_questions_range_over_its_pairs_and_the_scorers_begin_with_the_most_doubtful():
    doubts = [number / 100 for number in range(100)]
    assert [one.doubt for one in asked([Candidate(NEWS, doubt) for doubt in doubts])] == doubts[::-1]
    first = [one.doubt for one in asked([Candidate(WIKI, doubt) for doubt in doubts])[:4]]
    assert max(first) == 0.99 and min(first) < 0.3
