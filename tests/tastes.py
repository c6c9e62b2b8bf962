"""Collections whose users disagree with the default judge, as lists of pairs."""

from onefold.dedup_core import Document
from texts import edited, headline, prose


def variants(count=12, site="shop.example"):
    """One product in two colours. The default judge keeps them apart."""
    pairs = []
    for number in range(count):
        name, text = headline(f"{site} {number}"), prose(f"{site} {number}", 120)
        pairs.append(
            tuple(
                Document(
                    f"{site}/{number}/{colour}",
                    f"{name}. {text}",
                    f"https://{site}/p{number}-{colour}",
                    f"{name}, {colour} cotton",
                )
                for colour in ("crimson", "turquoise")
            )
        )
    return pairs


def releases(count=12):
    """One page of a manual in two releases. The default judge folds them."""
    return [
        tuple(
            Document(
                f"manual/{number}/{release}",
                f"{prose(f'manual {number}', 150)}\n{prose(f'{release} {number}', 24)}",
                f"https://docs.example/en/{release}/page{number}.html",
                headline(f"manual {number}"),
            )
            for release in ("1.0", "2.0")
        )
        for number in range(count)
    ]


def vacancies(count=16):
    """One advertisement scraped on two days. The even ones are for two towns. The default judge folds them all."""
    return [
        tuple(
            Document(
                f"job/{number}/{day}",
                prose(f"job {number}", 120),
                title=headline(f"job {number}"),
                extra={"scraped": f"2026-05-0{day}", "place": {"town": f"Town {number} {day * (number % 2 == 0)}"}},
            )
            for day in (1, 2)
        )
        for number in range(count)
    ]


def reposts(by, sources, share=0.03):
    """Each source's article, and an edited copy on the site `by`."""
    return [
        tuple(
            Document(f"{site}/{by}/{number}", text, f"https://{site}/{by}/{number}", headline(f"{by} {number}"))
            for site, text in ((source, prose(f"{by} {number}")), (by, edited(prose(f"{by} {number}"), share)))
        )
        for number, source in enumerate(sources)
    ]


def documents_of(*collections):
    return [document for pairs in collections for pair in pairs for document in pair]


def folded(rows, pairs):
    """For each pair, whether it is in one cluster."""
    clusters = {row.id: row.cluster for row in rows}
    return [clusters[first.id] == clusters[second.id] for first, second in pairs]
