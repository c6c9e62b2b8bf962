"""Pages that break de-duplicators, through real crawls."""

import pytest

from crawls import Answer, Site, crawl, found, groups, page, stored
from texts import headline, prose, words

NOTICE = (
    "We and our partners use cookies to store and read information on your device. Choose accept to agree to this, "
    "or open the settings to learn more and to refuse. You can change your mind at any time on our privacy page."
)
STATION = (
    "青川市第一座通宵图书馆昨天在老火车站开放。这座建于上世纪三十年代的车站停用已有十二年，候车大厅如今摆满了书架。\n"
    "图书馆藏书十八万册，设有六百个座位，读者凭身份证即可免费借阅。站台上保留了两节绿皮车厢，一节是儿童阅览室。"
)


def link(rel, *targets):
    return "".join(f'<link rel="{rel}" href="{target}">' for target in targets)


def split_article(name):
    return {
        f"/{name}" + f"?page={n}" * (n > 1): page(
            headline(name) + f" - page {n}" * (n > 1),
            prose(f"{name} {n}"),
            link("next", f"/{name}?page={n + 1}") * (n < 3),
        )
        for n in (3, 1, 2)
    }


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    pages = {f"/wall/{n}x": page(headline(f"wall {n}"), NOTICE) for n in range(30)}
    pages |= split_article("alone") | split_article("whole")
    pages["/whole-view"] = page(headline("whole"), "\n".join(prose(f"whole {n}") for n in (1, 2, 3)))
    excerpts = [prose(seed, 36) for seed in ("alone 1", "whole 1", "two", "relative", "ping", "pong")]
    pages["/list"] = page("All stories", "\n".join(excerpts), links=["/alone", "/whole"])
    canonicals = {"two": ["/ping", "/pong"], "relative": ["relative"], "ping": ["/pong"], "pong": ["/ping"]}
    canonicals["wrong"] = ["/relative"]
    pages |= {f"/{to}": page(headline(to), prose(to), link("canonical", *named)) for to, named in canonicals.items()}
    story = page("老火车站变身通宵图书馆", STATION)
    pages |= {
        "/utf-8": story,
        "/undeclared": story.encode("gbk"),
        "/meta": f'<meta charset="gbk">{story}'.encode("gbk"),
    }
    pages["/header"] = Answer(story.encode("gbk"), headers={"Content-Type": "text/html; charset=gb2312"})
    with Site(pages) as site:
        summary = crawl(folder, site.url).stderr
    return folder, {id.removeprefix(site.url): row for id, row in stored(folder).items()}, summary


def test_a_cookie_notice_hides_no_page(crawled):
    folder, _, summary = crawled
    assert found(folder, "cookies").total == 30
    assert "30 without usable text" in summary


def test_a_split_article_is_one_result_and_a_list_joins_nothing(crawled):
    folder, rows, _ = crawled
    expected = [split_article("alone"), [*split_article("whole"), "/whole-view"], ["/list"]]
    assert groups(rows, ["/alone", "/whole", "/list"]) == set(map(frozenset, expected))
    for name in "alone", "whole":
        assert found(folder, '"{}"'.format(" ".join(words(f"{name} 3", 4)))).total == 1


def test_a_canonical_link_that_the_text_does_not_confirm_hides_nothing(crawled):
    paths = ["/two", "/relative", "/ping", "/pong", "/wrong"]
    assert groups(crawled[1], paths) == {frozenset([path]) for path in paths}


def test_one_story_in_two_encodings_is_one_cluster(crawled):
    assert groups(crawled[1], ["/utf-8"]) == {frozenset(["/utf-8", "/undeclared", "/meta", "/header"])}


def test_pages_that_change_fail_or_go_leave_their_clusters_whole(tmp_path):
    def story(name, text, day):
        return page(headline(name), text, f'<meta name="date" content="2026-03-0{day}">')

    originals = {"/a": story(1, prose(1), 1), "/c": story(2, prose(2), 1)}
    with Site(originals) as site, Site({"/b": story(1, prose(1), 2), "/d": story(2, prose(2), 2)}) as mirror:
        a, b, c, d = f"{site.url}/a", f"{mirror.url}/b", f"{site.url}/c", f"{mirror.url}/d"
        crawl(tmp_path, site.url, mirror.url)

        site.pages = {"/a": story(1, prose(1).replace(" ", " x", 1), 1), "/c": Answer(status=503)}
        crawl(tmp_path, site.url)
        rows = stored(tmp_path)
        assert groups(rows, rows) == {frozenset([a, b]), frozenset([c, d])} and rows[c].representative

        site.pages, site.otherwise = {"/a": story(3, prose(3), 1)}, Answer(status=410)  # nothing links to /c now
        assert "1 gone" in crawl(tmp_path, site.url).stderr
    assert {id: row.representative for id, row in stored(tmp_path).items()} == {a: True, b: True, d: True}
    assert [hit.id for hit in found(tmp_path, f'"{headline(1)}"').hits] == [b]
