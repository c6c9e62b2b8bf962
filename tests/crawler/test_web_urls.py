import pytest

from onefold.crawler.web_urls import resolve
from onefold.dedup_core.urls import locate


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("..\\img\\a.html", "http://a.example/img/a.html"),
        (" /tide\n table#top ", "http://a.example/tide%20table"),
        ("HTTP://Bücher.example:80/a/../b", "http://xn--bcher-kva.example/b"),
        ("//ann:secret@b.example", "http://b.example/"),
        ("http:c", "http://a.example/docs/c"),
        ("https://[oops/", ""),
        ("mailto:ann@a.example", ""),
    ],
)
def test_a_link_leads_where_a_browser_would_go(link, url):
    assert resolve("http://a.example/docs/index.html", link) == url


def test_a_query_is_in_the_encoding_of_its_page_and_a_path_is_not():
    assert resolve("http://a.example/", "/é?q=é", "cp1252") == "http://a.example/%C3%A9?q=%E9"


def test_a_resolved_link_is_known_as_the_page_that_a_file_spells_in_full():
    assert locate(resolve("http://a.example/", "/café?q=é")).page == locate("http://a.example/café?q=é").page
