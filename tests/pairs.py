"""Pairs of documents that the judge must get right, each among the neighbours that it needs."""

import numpy as np

from articles import DISCLAIMER, LIBRARY, LOCK, ORCHARD, TIDES, VACANCY, at, lines, manual_page, quoted
from onefold.dedup_core import Document, Settings, cluster
from onefold.dedup_core.candidates import neighbours_among
from onefold.dedup_core.clusters.batch import corpus_of
from onefold.dedup_core.clusters.comparison import verdict_in

TITLE = "Library reading room to close for new roof"
STORY = at("post.example/library", LIBRARY, TITLE)
TODAY = TIDES.format("6:40", 4.2, 25, 1.5, 8, 11)
NOTICES = [f"{lines(text, 0, 2)}\n{DISCLAIMER}" for text in (LIBRARY, ORCHARD, LOCK, VACANCY)]
SIMPLIFIED = "港务局今天宣布，东区码头将于下个月开始扩建，届时货轮须改停西区，预计工程为期两年。"
TRADITIONAL = "港務局今天宣佈，東區碼頭將於下個月開始擴建，屆時貨輪須改停西區，預計工程為期兩年。"
FIRMS = ["Aldous Timber", "Brightwell Dairy", "Corrigan Freight", "Dunmore Glass", "Eastgate Mills"]
POST = "A small exhibition about the building opens in the entrance hall on Friday afternoon"


def notes(form, *entries):
    return [Document(str(n), form.format(entry)) for n, entry in enumerate(entries)]


def titled(*titles, text=LIBRARY):
    """One text on one site."""
    return [at(f"post.example/{n}x", text, title) for n, title in enumerate(titles)]


def source_and_excerpts():
    sentences = [f"{line} The reading room of the library stays in the news." for line in LIBRARY.split("\n")] + [
        f"{line} The library and its reading room are nearby." for line in LOCK.split("\n")
    ]
    return [Document(str(n), " ".join(sentences[slice(*part)])) for n, part in enumerate([(0, 10), (0, 5), (7, 10)])]


def inspection(firm):
    return Document(firm, f"Our inspector visited the premises of {firm} and found nothing amiss.\n{DISCLAIMER}")


def siblings(*names):
    return [Document(name, manual_page(name)) for name in names]


def disclaimer_and_pages(site, form):
    """A page with nothing but the disclaimer, a story under its title, and others under theirs."""
    titles = {TITLE: LIBRARY, "Lost apples return": ORCHARD, "Canal shut by split gate": LOCK}
    pages = [at(f"{site(n)}.example/{n}", form.format(text), title) for n, (title, text) in enumerate(titles.items())]
    return [at("post.example/empty", DISCLAIMER, TITLE), *pages]


def whole_and_split(section, advert):
    return [
        at(f"mirror.example/{section}/new-roof-17/", LIBRARY, TITLE),
        at(f"post.example/{section}/new-roof-17/?page=2", f"{lines(LIBRARY, 3, 5)}\n{advert}", TITLE),
        at(f"post.example/{section}/new-roof-17/", lines(LIBRARY, 0, 1), TITLE),
    ]


def verdict_on_first_two(documents):
    pool, inputs = corpus_of(documents, Settings()).pool(np.arange(len(documents)))
    neighbours = neighbours_among(pool.fingerprints)
    pool.judge(neighbours)
    longer, shorter = sorted((inputs.index(0), inputs.index(1)))
    return verdict_in(pool, shorter, longer, neighbours.others[neighbours.owners() == shorter].tolist())


def together(documents):
    first, second, *_ = cluster(documents)
    return first.cluster == second.cluster


# The rule, whether it joins, and documents whose first two it decides.
DECIDED = [
    ("same_page", True, [at(f"app.example/map{query}", "", "Map") for query in ("", "?utm_source=feed")]),
    ("other_script", False, [at("port.example/zh-cn/a", SIMPLIFIED), at("port.example/zh_TW/a", TRADITIONAL)]),
    ("other_symbols", False, notes("The loop goes on for as long as count {} limit holds", "<", ">")),
    ("other_symbols", False, notes("A season ticket for the harbour ferry now costs {}50", "$", "€")),
    ("other_symbols", False, notes("Work out {} without the help of a calculator", "12 + 7", "12 * 7")),
    ("other_symbols", False, notes("Work out {} without the help of a calculator", "12 + 7", "1 + 27")),
    ("other_symbols", False, notes("The new timetable for the harbour ferry is out {}", "😀", "😡")),
    ("identical", True, [at(f"shop.example/{n}", "Holds six eggs.", "Egg box") for n in range(2)]),
    (
        "other_release",
        True,
        [
            at("docs.example/2.9/roof.html", f"{lines(LIBRARY, 0, 4)}\n{lines(LOCK, 0, 2)}", "Roofs - Builder 2.9"),
            at("docs.example/2.10/roof.html", f"{LIBRARY}\n{lines(ORCHARD, 0, 2)}", "Roofs - Builder 2.10"),
        ],
    ),
    ("identical", True, [Document(str(n), "Egg box", extra={"price": 2}) for n in range(2)]),
    ("other_title", False, titled(f"{TITLE} - North", f"{TITLE} - South")),
    ("other_title", False, titled(TITLE, f"{TITLE} - North", f"{TITLE} - South")),
    ("other_title", False, titled(f"March: {TITLE}", f"Autumn: {TITLE}")),
    ("no_text", False, titled(*(f"{word} | {TITLE}" for word in ("Oak", "Ash", "Elm", "Yew", "Fir")))),
    (
        "other_title",
        False,
        titled("Oak | The Joinery Shop", "Ash | The Joinery Shop", text=f"The Joinery Shop. {LOCK}"),
    ),
    ("title_variant", False, [at(f"{n}.example/1", VACANCY, f"Bookkeeper {n}") for n in ("I", "II")]),
    ("title_variant", False, [at(f"{n}.example/1", f"{VACANCY} 1 or 2", f"Bookkeeper {n}") for n in (1, 2)]),
    ("no_text", False, [at("a.example/1", DISCLAIMER, "Orchard planted"), at("a.example/2", DISCLAIMER, "Lock shut")]),
    ("no_text", False, [at(f"app.example/{n}", "Loading", "Atlas", page_type="no_text") for n in range(2)]),
    ("listing", False, [STORY, at("mirror.example/tag/roofs", f"Roofs\n{LIBRARY}", TITLE, page_type="listing")]),
    ("parts", True, [at("post.example/roof", LIBRARY, TITLE), at("post.example/roof/2", LOCK, f"{TITLE} - Page 2")]),
    (
        "parts",
        True,
        [at(f"a.example/topic/roof-17/{end}", text, "Roof") for end, text in (("", LIBRARY), ("?post=9", LOCK))],
    ),
    ("little_shared", False, [STORY, at("other.example/lock", LOCK, TITLE)]),
    (
        "digest",
        False,
        [
            STORY,
            at("daily.example/today", f"{LIBRARY}\n{VACANCY}\n{LOCK}", TITLE),
            at("b.example/1", VACANCY, "Bookkeeper wanted"),
            at("c.example/1", LOCK, "Canal shut by split gate"),
        ],
    ),
    ("thread", False, [STORY, at("chat.example/forum/news/roof-4", f"{LIBRARY}\nAbout time, I say.", TITLE)]),
    ("thread", False, [STORY, at("list.example/talk/20260301.7@mail.example/", f"{LIBRARY}\n--\nAda", TITLE)]),
    (
        "other_title",
        False,
        [
            at(f"{host}/{c}", f"Apple trees. {ORCHARD}", f"Apple trees, {c}")
            for host, c in (("shop.example", "dwarf"), ("m.shop.example", "tall"))
        ],
    ),
    (
        "closer_title",
        False,
        [
            at("maker.example/dwarf", ORCHARD, "Grafted apple trees, dwarf"),
            at("reseller.example/7", f"{ORCHARD} Free delivery.", "Grafted apple trees, tall"),
            at("maker.example/tall", ORCHARD, "Grafted apple trees, tall"),
        ],
    ),
    ("reply", False, [Document("message", LOCK), Document("reply", f"{quoted(LOCK)}\nI can lend a pump.")]),
    (
        "reply",
        False,
        [Document(own, f"{quoted(LIBRARY)}\n{own}") for own in ("I can lend a ladder.", "Who is the roofer?")],
    ),
    (
        "reply",
        False,
        [Document("a", LOCK, title="Gate"), Document("b", f"{lines(ORCHARD, 0, 1)}\n{LOCK}", title="Re: Gate")],
    ),
    (
        "title_variant",
        False,
        [at(f"shop{n}.example/1", ORCHARD, f"Bundle of apple trees, {n} metres") for n in (1.5, 15)],
    ),
    (
        "title_variant",
        False,
        [at("a.example/1", VACANCY, "Bookkeeper"), at("b.example/1", VACANCY, "Senior Bookkeeper")],
    ),
    (
        "separate_subjects",
        False,
        [
            at("a.example/1", NOTICES[0], "Library reading room and glass roof"),
            at("b.example/1", NOTICES[1], "Volunteers grafted lost apple trees"),
        ],
    ),
    (
        "filled_form",
        False,
        [at(f"jobs.example/{town}", f"Based in {town}.\n{VACANCY}", "Bookkeeper") for town in ("Leeds", "Lewes")],
    ),
    ("only_boilerplate", False, disclaimer_and_pages(lambda n: f"paper{n}", "{}\n" + DISCLAIMER)),
    ("only_boilerplate", False, disclaimer_and_pages(lambda n: "post", DISCLAIMER + "\n{}")),
    ("siblings", False, siblings("set_read_timeout", "set_send_timeout")),
    ("siblings", False, siblings("set_timeout", "set_proxy_timeout")),
    ("siblings", False, siblings("setReadTimeout", "setSendTimeout")),
    ("siblings", False, siblings("limit-read", "limit-send")),
    ("siblings", False, siblings("rtimeout", "stimeout")),
    ("siblings", False, siblings("timeout", "timeout2")),
    (
        "siblings",
        False,
        [
            Document(a, f"{manual_page(a)}\nSee {b} and {b}.")
            for a, b in (("to_read", "to_send"), ("to_send", "to_read"))
        ],
    ),
    ("siblings", False, [Document(model, f"Made for the {model}.\n{VACANCY}") for model in ("T7xx", "Q7xx")]),
    ("siblings", False, [at(f"{host}.example/1", manual_page(f"set_{host}_limit")) for host in ("read", "send")]),
    (
        "other_title",
        False,
        [
            at(f"docs.example/{n}", f".. A licence\n\n{heading}\n{'=' * 20}\n{LIBRARY}")
            for n, heading in enumerate(("Reading room", "Reading room, north"))
        ],
    ),
    (
        "filled_form",
        False,
        [Document(word, f"{DISCLAIMER}\n✎ {word}", media_type="application/pdf") for word in ("agreed", "declined")],
    ),
    ("filled_form", False, list(map(inspection, FIRMS))),
    ("filled_form", False, [inspection(f"plant {number}") for number in range(17, 22)]),
    (
        "reply",
        False,
        [at(f"list.example/{n}", f"{own}{LIBRARY}", "Re: Roof") for n, own in enumerate(("", "Agreed.\n"))],
    ),
    (
        "site_title",
        False,
        [
            at(f"api.example/{n}", text, "Widget toolkit")
            for n, text in enumerate((LIBRARY, lines(LIBRARY, 0, 4), LOCK, ORCHARD, VACANCY))
        ],
    ),
    (
        "boilerplate",
        False,
        [
            Document(str(n), f"{text}\n{lines(DISCLAIMER, 0, 2)}")
            for n, text in enumerate((LIBRARY, ORCHARD, LOCK, VACANCY))
        ],
    ),
    ("correction", True, [Document("a", TODAY), Document("b", TODAY.replace("25", "35"))]),
]
# The same for pairs that are just outside a rule.
LEFT_ALONE = [
    ("other_script", True, [at("port.example/zh-cn/a", SIMPLIFIED), at("news.example/zh-tw/a", TRADITIONAL)]),
    ("other_script", True, [at("port.example/zh-cn/a", SIMPLIFIED), at("port.example/zh-tw/a", SIMPLIFIED)]),
    ("other_script", True, [at("port.example/1", SIMPLIFIED), at("port.example/2", TRADITIONAL)]),
    (
        "only_boilerplate",
        True,
        [
            at("a.example/1", lines(ORCHARD, 0, 4), "Good news"),
            at("b.example/1", ORCHARD, "Good news"),
            at("c.example/1", f"{ORCHARD} Bravo!", "Lost apples return"),
        ],
    ),
    ("siblings", True, [Document(verb, manual_page("set_read_timeout", verb) + LOCK) for verb in ("Sets", "Limits")]),
    ("siblings", True, [Document(word, manual_page(f"the {word}")) for word in ("time-out", "time out")]),
    ("siblings", True, [Document(code, f"{code}\n{LIBRARY}") for code in ("news_desk", f"{lines(LOCK, 0, 2)} BBC4")]),
    ("siblings", True, [at(f"{name}.example/1", manual_page(name), "Limits") for name in ("colour", "color")]),
    ("identical", False, [Document(role, "See our website", extra={"role": role}) for role in ("driver", "nurse")]),
    ("identical", False, notes("Rated{}", "!", "?")),
    ("other_symbols", True, notes("The new timetable for the harbour ferry is out {}", "😀", "")),
    ("other_symbols", True, notes("Tickets cost {}", "$50: call 555-0100 by 3/4", "＄50. Call (555) 0100 by 3-4")),
    ("other_symbols", True, notes(f"{{}} {LIBRARY}", "☞", "➤")),
    ("identical", False, notes("{}", "", "")),
    ("other_script", True, [at("port.example/zh/1x", SIMPLIFIED), at("port.example/zh/2x", TRADITIONAL)]),
    ("title_variant", True, [at(f"{n}.example/1", VACANCY, f"Bookkeeper {n}") for n in ("2", "II")]),
    (
        "parts",
        False,
        [
            at("list.example/msg-417", LOCK, f"Re: {TITLE}", next="https://list.example/msg-562"),
            at("list.example/msg-562", ORCHARD, f"Re: {TITLE}"),
        ],
    ),
    ("identical", False, [at(f"app.example/{n}", "", "Atlas") for n in range(2)]),
    ("identical", False, [Document(dose, f"Give {dose} grams.") for dose in ("1.5", "15")]),
    ("identical", False, [Document(degrees, f"Store at {degrees} degrees.") for degrees in ("-5", "5")]),
    (
        "identical",
        False,
        [at(f"jobs.example/{n}", VACANCY, f"{name} developer") for n, name in enumerate(("C++", "C#"))],
    ),
    (
        "other_release",
        False,
        [at("docs.example/1.0/news.html", LIBRARY, "News"), at("docs.example/2.0/news.html", LOCK, "News")],
    ),
    (
        "no_text",
        True,
        [at(f"{name}.example/1", LIBRARY, f"The {name}") for name in ("Argus", "Bugle", "Crier", "Echo", "Mail")],
    ),
    (
        "listing",
        True,
        [at(f"a.example/{n}", f"{LIBRARY}\n{ORCHARD} {n}", "News", page_type="listing") for n in ("", "all")],
    ),
    (
        "parts",
        False,
        [
            at(f"town.example/minutes/2025_0{n}.html", text, "Minutes of the council")
            for n, text in ((1, LOCK), (2, ORCHARD))
        ],
    ),
    (
        "parts",
        False,
        [
            at(f"post.example/tag/roofs/page/{n}", text, "All our stories about roofs")
            for n, text in ((2, LOCK), (3, ORCHARD))
        ],
    ),
    ("parts", False, [at(f"post.example/news?page={n}", text, "News") for n, text in ((2, LOCK), (3, ORCHARD))]),
    (
        "parts",
        False,
        [
            at(f"post.example/the-roof-files?page={n}", text, TITLE, page_type="listing")
            for n, text in ((2, LOCK), (3, ORCHARD))
        ],
    ),
    (
        "parts",
        False,
        [at("a.example/topic/help-17/?page=2", LOCK, "Help"), at("a.example/topic/help-18/", ORCHARD, "Help")],
    ),
    ("other_title", True, [STORY, at("post.example/4711", LIBRARY, "Bus conductor's bequest pays for repairs")]),
    (
        "reply",
        True,
        [
            at(f"{host}.example/1", f"{quoted(LOCK)}\n{ORCHARD}{end}", "Re: Gate")
            for host, end in (("a", ""), ("b", " Bye."))
        ],
    ),
    (
        "filled_form",
        True,
        [
            at(f"post.example/{n}", LIBRARY.replace("Saturdays", day), TITLE)
            for n, day in enumerate(("Saturdays", "Saterdays"))
        ],
    ),
]
# What the pair shows, whether it joins, and documents whose first two no rule decides.
SCORED = [
    ("notices over one disclaimer", False, [Document(str(n), text) for n, text in enumerate(NOTICES)]),
    ("other figures", False, [Document("a", TODAY), Document("b", TIDES.format("7:25", 4.2, 15, 1.5, 3, 11))]),
    (
        "other figures",
        False,
        [
            Document(a, TIDES.format("dawn", a, b, "two", "nine", "ten"))
            for a, b in (("four", "six"), ("five", "twelve"))
        ],
    ),
    ("inside a longer text", True, [STORY, at("post.example/one-page", f"{ORCHARD}\n{LIBRARY}\n{LOCK}", TITLE)]),
    ("inside a longer text", True, whole_and_split("news", "")),
    ("a page of a split article", True, whole_and_split("news", lines(VACANCY, 0, 1))),
    (
        "figures in another notation",
        True,
        [
            Document(a, f"{LIBRARY}\n{a}")
            for a in (
                "学校要坚持每周一次的升旗仪式，保证学生每天一小时的锻炼。",
                "学校要坚持每周1次的升旗仪式，保证学生每天1小时的锻炼。",
            )
        ],
    ),
    (
        "figures in another notation",
        True,
        [Document("a", TODAY), Document("b", TODAY.replace("4.2", "4,2").replace("6:40", "6.40"))],
    ),
    ("negation", False, notes("The footbridge is {}open to cyclists while the road is being resurfaced.", "", "not ")),
    ("negation at the start", False, notes("{}feed the swans from the landing stage or from boats.", "", "Never ")),
    ("negation in a paragraph", False, notes(VACANCY.replace("will keep", "will {}keep"), "", "not ")),
    (
        "negation in German",
        False,
        notes("Der Steg ist während der Bauarbeiten {}für Radfahrer geöffnet.", "", "nicht "),
    ),
    ("negation in Chinese", False, notes("道路施工期间，人行桥{}对骑自行车的人开放，请大家互相转告。", "", "不")),
    (
        "opposite word",
        False,
        notes("Turn the valve to the {} before you start the pump in the cellar.", "left", "right"),
    ),
    (
        "opposite prefix",
        False,
        notes("It is {} to moor beside the fuel pontoon after dark in winter.", "legal", "illegal"),
    ),
    (
        "other time",
        False,
        notes("The choir meets in the chapel on 2026-03-02 {}, and all are welcome.", "18:30", "19:30"),
    ),
    (
        "other page linked",
        False,
        notes("The forms for allotments are at https://town.example/{} now.", "north", "apply"),
    ),
    (
        "opposite entries",
        False,
        [
            Document(
                word, f"The sluice {word} when the river is high.\n{lines(LOCK, 0, 2)}", title=f"Sluice {word} early"
            )
            for word in ("rises", "sinks")
        ],
    ),
    (
        "receipts",
        False,
        [
            Document(month, f"Receipt {number}\nPaid in {month}\n{lines(DISCLAIMER, 0, 4)}", title="Receipt")
            for number, month in ((7410, "June"), (7588, "July"))
        ],
    ),
    ("other day", False, notes("The swimming pool stays closed on {} for its yearly cleaning.", "Monday", "Friday")),
    ("other day of a report", True, notes(lines(LOCK, 0, 2).replace("found", "found on {}"), "Monday", "Friday")),
    ("typo", True, notes(POST.replace("exhibition", "{}"), "exhibition", "exibition")),
    ("label", True, notes("{}" + POST, "", "Reminder: ")),
    ("hashtags", True, notes(POST + "{}", "", " #library")),
    ("cut off in a word", True, [Document("a", POST), Document("b", f"{POST[:-13]}…")]),
    ("short links", True, notes(POST + " https://s.example/{}", "Bq7xKd2", "mZ40TtWr")),
    ("retweets", True, notes("RT @{}: " + POST, "town_clerk", "bookworm")),
    ("download stamps", True, notes(VACANCY + "\nPrinted on {}", "2 March 2026, 9:14", "17 April 2026, 16:52")),
    ("exact stamps", True, notes("{} " + POST, "2026-03-02 09:14:07", "2026-04-17 16:52:31")),
    (
        "two agencies' headings",
        True,
        [
            at(f"jobs.example/{n}x", f"{headings}\n{VACANCY}", "Bookkeeper")
            for n, headings in enumerate(("Quill Careers\nThe post", "Ledger People\nWHAT YOU DO"))
        ],
    ),
    ("labels before a title", True, titled(f"Opinion | {TITLE}", f"Reader's letter: {TITLE}".replace("'", ""))),
    ("suffix after a title", True, titled(TITLE, f"{TITLE} [Town Wiki]")),
    (
        "template translated",
        True,
        [
            at(f"book.example/{code}/roof.html", f"{LIBRARY}\nSee {word} Nine.", f"{word} 8. The reading room")
            for code, word in (("en", "Chapter"), ("da", "Kapitel"))
        ],
    ),
    ("a source with excerpts", True, source_and_excerpts()),
]
