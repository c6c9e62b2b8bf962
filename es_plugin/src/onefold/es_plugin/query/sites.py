"""Which sites `site:` takes in."""


def domains_of(site: str) -> list[str]:
    """The names that lead to a site: "news.post.example:8080" is under "post.example" and "post.example:8080" too."""
    hosts = dict.fromkeys([site, site.rpartition(":")[0] if site.rpartition(":")[2].isdigit() else site])
    if site.rpartition(".")[2][:1].isdigit():  # an IP address has no parent
        return list(hosts)
    return [".".join(parts[at:]) for parts in (host.split(".") for host in hosts if host) for at in range(len(parts))]
