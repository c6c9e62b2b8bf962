"""Makes up pages that show their date as mails, tickets, commits, wikis and release notes do.

The labelled pages are mostly articles, which have it in a byline. These put real texts into bare markup, with the
page's own date in one of several places or in none, among dates that are not its own.
"""

from datetime import date, timedelta
from html import escape
from random import Random

FORMATS = (
    "%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y/%m/%d 09:41", "%d %B %Y", "%B %d, %Y", "%b %d, %Y, 4:05 PM", "%d.%m.%Y",
    "%a, %d %b %Y 10:15:00 +0100", "%a %b %d 10:15:00 %Y", "%Y-%m-%d 17:20:03 UTC",
)  # fmt: skip
OWN = "Date", "Date", "Created", "Opened", "Reported", "Submitted", "Posted", "Sent", "Published", "Release date"
CHANGED = (
    "Last modified",
    "Updated",
    "Last edited",
    "Last updated on",
    "Revised",
    *["This page was last changed on"] * 2,
)
OTHER = "Due date", "Closed", "Expires", "Start date", "Joined", "Resolved", "Next meeting", "Valid from", "Sale"
FIELDS = "From", "To", "Status", "Owner", "Priority", "Component", "Version", "Tags", "Parent", "Branch"
VALUES = "Ann Lee", "open", "normal", "web client", "2.4.1", "ann@example.org", "9f3c41e07b", "main"
SENTENCES = (
    "The bridge was opened on {}.", "On {}, the board met again and agreed to the plan.", "It closed on {}.",
    "She was born on {} in a village near the coast.", "Tickets go on sale on {}", "The law took effect {}, he said.",
    "The first edition was published on {} and sold out.", "Support ends on {}.", "On {}, Bo Lund wrote:",
    "By {} the water had reached the town.", "The report, dated {}, was never made public.",
    "{}，新的大桥正式通车。", "会议决定于{}起执行新的办法。", "Мост через реку открыли {} г.",
)  # fmt: skip
BYLINES = "{}", "{}", "By Ann Lee | {}", "ann on {}", "Ann Lee committed {}", "{} · 4 min read"
POSTS = "Bo Lund, {}", "Comment by bo {}", "bo added on {}", "Posted by bo on {}", "Date: {}", "{}"
MARKUP = (
    "{}", "{}", "{}", '<time datetime="{1}">{0}</time>', '<span class="date" title="{}">2 years ago</span>',
    '<a href="/log" title="{}">last week</a>',
)  # fmt: skip
FOOTERS = "{}", "{}.", "{} by ann", "notes/page.txt · {}", "{}, at 12:30.", "{} by a member of the team."
FORMS = (
    ("<table>{}</table>", "<tr><th>{}:</th><td>{}</td></tr>"), ("<table>{}</table>", "<tr><td>{}<td>{}</tr>"),
    ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"), ("<pre>{}</pre>", "{}: {}\n"), ("<ul>{}</ul>", "<li>{}: {}</li>"),
    ("<div>{}</div>", "<b>{}:</b> {}<br>"),
)  # fmt: skip
PLACES = "byline", "fields", "fields", "fields", "headline", "thread", "end", "footer", "footer", *["none"] * 3


class PageMaker:
    def __init__(self, random: Random) -> None:
        self._random, self._format = random, random.choice(FORMATS)
        self.day = date(2005, 1, 1) + timedelta(random.randrange(7000))
        self.place = random.choice(PLACES)

    def page(self, title: str, text: str) -> str:
        random, place, title = self._random, self.place, escape(title)
        if place == "headline":
            title = random.choice(("{} ({})", "{} - {}", "{1}: {0}", "{} on {}")).format(title, self._written())
        heading = random.choice(("<h1>{}</h1>", "<h1>{}</h1>", "<h2>{}</h2>", "<div><b>{}</b></div>")).format(title)
        top = [heading]
        if place == "byline":
            line = random.choice((*BYLINES, *(f"{random.choice(OWN)} {form}" for form in ("{}", "{}", "by ann on {}"))))
            top.insert(random.random() < 0.8, self._line(line.format(self._marked())))
            top += self._sometimes(0.3, self._line(f"{random.choice(CHANGED)} {self._marked(1)}"))
        if place == "fields" or random.random() < 0.2:
            top.insert(random.randrange(2) if random.random() < 0.4 else len(top), self._fields(title))
        own_end, wrapper = f"{random.choice(OWN)} {self._marked()}", random.choice(("div", "div", "article"))
        parts = [
            self._menu(),
            *self._sometimes(0.08, self._line(random.choice(("Today is ", "")) + self._written(3)), self._menu()),
            f"<{wrapper}>",
            *top,
            *(self._posts(text, first=True) if place == "thread" else self._body(text)),
            *([self._line(own_end)] if place == "end" else []),
            f"</{wrapper}>",
            *self._sometimes(0.4 * (place not in ("footer", "thread")), *self._posts(text)),
            *self._sometimes(0.3, self._other_pages()),
            self._footer(),
        ]
        return f"<html><head><title>{title} - Site</title></head><body>{''.join(parts)}</body></html>"

    def _day(self, direction: int) -> date:
        """For 0 the page's own day; else a later or an earlier one, the further away the larger `direction` is."""
        return self.day + timedelta(direction * self._random.randint(2, 300))

    def _written(self, direction: int = 0) -> str:
        return self._day(direction).strftime(self._format)

    def _marked(self, direction: int = 0) -> str:
        day = self._day(direction)
        return self._random.choice(MARKUP).format(day.strftime(self._format), day)

    def _sometimes(self, chance: float, *parts: str) -> tuple[str, ...]:
        return parts if self._random.random() < chance else ()

    def _line(self, text: str) -> str:
        return self._random.choice(("<p>{}</p>", "<div>{}</div>", "<p><small>{}</small></p>")).format(text)

    def _menu(self) -> str:
        names = self._random.sample(("Home", "Search", "Log in", "Index", "Help", "Files", "Next", "About"), 8)
        items = (f'<li><a href="/{name}">{name}</a></li>' for name in names[: self._random.randint(1, 8)])
        return f"<ul>{''.join(items)}</ul>"

    def _fields(self, title: str) -> str:
        random = self._random
        fields = [(name, random.choice(VALUES)) for name in random.sample(FIELDS, random.randint(1, 8))]
        dated = [(random.choice(OTHER), self._written(random.choice((1, -1))))] * (random.random() < 0.3)
        if self.place == "fields":
            own = random.choice(((random.choice(OWN), self._marked()),) * 3 + (("Author", f"Ann {self._marked()}"),))
            dated += [own, *[(random.choice(CHANGED), self._marked(1))] * (random.random() < 0.4)]
        for field in [("Subject", title)] * (random.random() < 0.3) + dated:
            fields.insert(random.randint(0, len(fields)), field)
        whole, row = random.choice(FORMS)
        return whole.format("".join(row.format(*field) for field in fields))

    def _body(self, text: str) -> list[str]:
        random = self._random
        body = [f"<p>{escape(line)}</p>" for line in text.splitlines() if len(line) > 40][
            : random.choice((1, 3, 8, 20))
        ]
        others = [f"<p>{random.choice(SENTENCES).format(self._written(-9))}</p>" for _ in range(random.randrange(3))]
        if random.random() < (0.6 if self.place == "headline" else 0.1):  # earlier releases
            others += [f"<h3>Version 1.{number} ({self._written(-1)})</h3>" for number in range(random.randint(1, 4))]
        others += self._sometimes(0.1, f"<p><code>{self._written(-2)}</code></p>")
        others += self._sometimes(0.1, f"<pre>$ tool log\n{self._written(-2)} started\n{self._written(-1)} done</pre>")
        others += self._sometimes(
            0.1, "<table>" + "".join(f"<tr><td>{self._written(-3)}<td>Talks" for _ in "abc") + "</table>"
        )
        for other in others:
            body.insert(random.randint(0, len(body)), other)
        return body

    def _posts(self, text: str, first: bool = False) -> list[str]:
        """Replies, and with `first` the post that they answer."""
        random = self._random
        head = random.choice(("<h4>{}</h4>", "<div>{}</div>", '<p class="meta">{}</p>')).format(random.choice(POSTS))
        name = "" if first else random.choice(("comment", "comments", ""))
        said = [escape(line) for line in text.splitlines() if len(line) > 40] or ["Thanks, that works."]
        days = [self._marked(direction) for direction in [0] * first + [1] * random.choice((1, 1, 2, 3, 7))]
        posts = [f'<div class="{name}">{head.format(day)}<p>{random.choice(said)}</p></div>' for day in days]
        return posts if first or name else ["<h2>Comments</h2>", *posts]

    def _other_pages(self) -> str:
        random = self._random
        days = (self._marked(random.choice((1, -1))) for _ in range(random.choice((1, 1, 2, 5))))
        entries = "".join(f'<div><a href="/more">Another page</a> {day}</div>' for day in days)
        return random.choice(("<aside>{}</aside>", '<div class="related">{}</div>', "<h3>More</h3>{}")).format(entries)

    def _footer(self) -> str:
        random = self._random
        lines = ["Powered by Pages"]
        if self.place == "footer":
            line = f"{random.choice(CHANGED)}{random.choice((':', ''))} {self._marked()}"
            lines.insert(0, random.choice(FOOTERS).format(line))
        elif self.place != "none":
            lines += self._sometimes(0.3, f"{random.choice(CHANGED)} {self._written(1)}")
        made = random.choice(("Generated on {} by Pages", "generated by Pages 1.2 at {}", "Copyright {}", "Built {}"))
        lines += self._sometimes(0.25, made.format(self._written(3)))
        footer = random.choice(("<footer>{}</footer>", '<div class="footer">{}</div>', "<hr><div>{}</div>"))
        return self._menu() * (random.random() < 0.4) + footer.format("".join(map(self._line, lines)))


def made_up(title: str, text: str, random: Random) -> dict:
    maker = PageMaker(random)
    gold = "" if maker.place == "none" else maker.day.isoformat()
    return {"url": "https://example.org/page", "html": maker.page(title, text), "gold_date": gold, "type": "made up"}
