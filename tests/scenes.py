"""Small corpora with known right answers. Each gives its documents as lists, one list for each right cluster."""

import random

from onefold.dedup_core import Document
from texts import chinese, edited, headline, prose, words


def page(site, path, text, title="", **fields):
    url = f"https://{site}.example/{path}"
    return Document(url, text, url, title, **fields)


def story(seed, count=300):
    """A title, and a text that speaks of it."""
    return headline(seed), f"{headline(seed)}, they said. {prose(seed, count)}"


def apart(documents):
    return [[document] for document in documents]


def copies():
    title, text = story("copied")
    versions = {
        "verbatim": text,
        "shouted": text.upper().replace(".", " !"),
        "edited": edited(text, 0.1),
        "trimmed": text[: len(text) // 2],
        "extended": f"{text}\n{prose('comments', 120)}",
        "reordered": "\n".join(reversed(text.split("\n"))),
        "dated": f"{title}\n2026-03-02 08:15 by our desk\n{text}",
    }
    reposts = [page(name, "a", version, title) for name, version in versions.items()]
    retitled = page("retitled", "a", edited(text, 0.03, 1), headline("another"))
    quoting = page("quoting", "a", f"{prose('own', 250)} {text[300:700]}", headline("own"))
    return [
        [page("origin", "a", f"{title}\n2026-03-01 17:40 by our desk\n{text}", title), *reposts, retitled],
        [quoting],
    ]


def walls():
    return apart(page("walled", number, prose("cookies", 90), headline(number)) for number in range(30))


def one_wall_on_many_sites():
    return apart(page(f"walled{n}", "a", prose("vendor's wall", 90), headline(f"walled {n}")) for n in range(6))


def error_pages():
    text = "Sorry, we could not find the page that you asked for. Please check the address or go to the front page."
    return [[page("broken", f"lost-{name}", text, "Page not found") for name in "abcde"]]


def many_addresses(count=150):
    title, text = story("everywhere")
    return [[page("one", f"{headline(n)}/story", text, title) for n in range(count)]]


def many_footers():
    title, text = story("syndicated")
    return [[page(f"paper{n}", "a", f"{text}\n{prose(f'footer {n}', 20 + n)}", title) for n in range(60)]]


def _notices(site_of):
    disclaimer = prose("disclaimer", 600)
    stories = [story(f"notice {n}", 32) for n in range(20)]
    notices = [page(site_of(n), f"n{n}", f"{text}\n{disclaimer}", title) for n, (title, text) in enumerate(stories)]
    whole = page("mirror", "whole", notices[0].text, notices[0].title)
    bare = page("mirror", "bare", stories[1][1], stories[1][0])
    return [[notices[0], whole], [notices[1], bare], *apart(notices[2:])]


def notices_of_one_site():
    return _notices(lambda number: "bank")


def notices_of_many_sites():
    return _notices(lambda number: f"branch{number}")


def notices_without_addresses():
    disclaimer = prose("disclaimer", 600)
    notices = [Document(f"n{n}", f"{prose(f'notice {n}', 40)}\n{disclaimer}") for n in range(20)]
    return [[notices[0], Document("repost", notices[0].text)], *apart(notices[1:])]


def tiny_texts():
    return apart(page("wire", n, text) for n, text in enumerate(["Mayor resigns", "Port closed", "", ""]))


def bulletins():
    form = (
        "The harbour office reports that {} ships came in overnight and {} left before noon. The wind reached {} "
        "knots at the outer buoy, and the pilots made {} trips. Cranes moved {} containers, of which {} were "
        "refrigerated. Berths on the northern quay stay closed for dredging, and masters should call ahead."
    )
    days = [(14, 9, 31, 22, 4120, 380), (14, 9, 31, 22, 4210, 380), (17, 12, 18, 27, 3875, 412)]
    first, corrected, second = (page("port", n, form.format(*day), "Harbour bulletin") for n, day in enumerate(days))
    return [[first, corrected], [second]]


def chinese_bulletins():
    form = (
        "港务局通报，昨夜共有{}艘货轮进港，另有{}艘在中午以前离港，外港浮标处风速达到{}节。"
        "北码头泊位因疏浚继续关闭，请各船长提前联系调度室，听从引航员指挥。"
    )
    days = [("十四", "九", "三十一"), ("十七", "十二", "十八")]
    return apart(page("gangwu", n, form.format(*day), "港口通报") for n, day in enumerate(days))


def _split_article(address, title_of, linked):
    title = headline("long read")
    bodies = [prose(f"part {n}", count) for n, count in enumerate((200, 150, 220, 120))]
    paths = [address(n) for n in range(1, 5)]
    following = [f"https://long.example/{path}" if linked else "" for path in paths[1:]] + [""]
    pages = [
        page("long", path, body, title_of(title, n), next=after)
        for n, (path, body, after) in enumerate(zip(paths, bodies, following, strict=True), 1)
    ]
    return pages, page("whole", "print", "\n".join(bodies), title)


def numbered_pages():
    pages, _ = _split_article(lambda n: f"read?page={n}" if n > 1 else "read", lambda title, n: title, False)
    return [pages]


def untitled_pages():
    pages, _ = _split_article(lambda n: f"story/4711?page={n}", lambda title, n: "", False)
    return [pages]


def linked_pages():
    pages, _ = _split_article(lambda n: f"node/{7000 + n}", lambda title, n: title, True)
    return [pages]


def pages_with_their_whole():
    pages, whole = _split_article(lambda n: f"read/{n}", lambda title, n: f"{title} - page {n}", False)
    return [[*pages, whole]]


def chapters():
    return apart(
        page("book", f"{n}", prose(f"chapter {n}"), headline(n), next=f"https://book.example/{n + 1}") for n in range(5)
    )


def posts_under_the_sites_title():
    posts = [
        page("blog", f"?p={n}", prose(f"post {n}"), "My blog", next=f"https://blog.example/?p={n + 1}")
        for n in range(20)
    ]
    return apart(posts)


def digest_and_list():
    stories = [page(f"paper{n}", "a", *reversed(story(f"item {n}", 200))) for n in range(4)]
    digest = page("digest", "daily", "\n".join(item.text for item in stories), stories[0].title)
    excerpts = page("paper0", "latest", "\n".join(item.text[:200] for item in stories), "Latest news")
    return apart([*stories, digest, excerpts])


def chinese_briefs():
    brief = chinese("brief", 45)
    changed = f"{brief[:10]}猫{brief[11:30]}狗{brief[31:]}"
    return [[Document("first", brief), Document("changed", changed)], [Document("other", chinese("other", 45))]]


def both_chinese_scripts():
    simplified = (
        "港务局今天宣布，东区码头将于下个月开始扩建，届时货轮须改停西区，预计工程为期两年，完工后吞吐量将增长一倍。"
    )
    traditional = (
        "港務局今天宣佈，東區碼頭將於下個月開始擴建，屆時貨輪須改停西區，預計工程為期兩年，完工後吞吐量將增長一倍。"
    )
    return [[page("cn", "a", simplified), page("tw", "a", traditional)]]


def tracking_parameters():
    queries = ["", "?utm_source=feed&utm_medium=rss", "?PHPSESSID=4f2a", ";jsessionid=77", "?fbclid=x"]
    return [[page("shop", f"hours{query}", "Open daily.", "Opening hours") for query in queries]]


def shop_variants():
    def offer(site, colour):
        text = f"The Brisk kettle in {colour} boils water quietly. {prose('kettle', 150)}"
        return page(site, f"kettle-{colour}", text, f"Brisk cordless kettle with a steel filter, {colour}")

    return [[offer("maker", colour), offer("reseller", colour)] for colour in ("blue", "red", "green")]


def manual_pages():
    def entry(site, name):
        text = f"{name} removes the named {name} entry. {prose(name, 40)}\n{prose('options', 200)}"
        return page(site, name, text, f"Remove {name}")

    return [[entry("manual", name), entry("mirror", name)] for name in ("aggregate", "collation", "trigger", "domain")]


def forum_threads():
    rules, chance = prose("signatures", 120), random.Random(4)
    posts = [prose(f"thread {n}", 110) for n in range(8)]
    return apart(
        page("forum", f"t/{9000 + n}", f"{post}\n> {chance.choice(posts)[:200]}\n{rules}", "Help needed")
        for n, post in enumerate(posts)
    )


def shifted_texts():
    """A chain, which has no one right clustering: only its ends must be apart."""
    all_words = words("chain", 1100)
    return [page(f"link{n}", "a", " ".join(all_words[20 * n : 20 * n + 300])) for n in range(40)]


SCENES = [
    copies, walls, error_pages, many_addresses, many_footers, notices_of_one_site, notices_of_many_sites,
    notices_without_addresses, tiny_texts, bulletins, numbered_pages, linked_pages, pages_with_their_whole, chapters,
    posts_under_the_sites_title, digest_and_list, chinese_briefs, both_chinese_scripts, tracking_parameters,
    one_wall_on_many_sites, chinese_bulletins, untitled_pages, shop_variants, manual_pages, forum_threads,
]  # fmt: skip


def shuffled(clusters, seed=0):
    documents = [document for members in clusters for document in members]
    random.Random(seed).shuffle(documents)
    return documents


def expected(clusters):
    return sorted(sorted(document.id for document in members) for members in clusters)


def partition(rows):
    members = {}
    for row in rows:
        members.setdefault(row.cluster, []).append(row.id)
    return sorted(map(sorted, members.values()))
