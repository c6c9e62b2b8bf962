"""The heading of a text that has no title."""

HEADING_CHARACTERS = 80  # about a headline


def first_words(text: str) -> str:
    """The first line, cut at a space if it is long and has one."""
    line = " ".join(text.lstrip()[: 2 * HEADING_CHARACTERS].partition("\n")[0].split())
    if len(line) <= HEADING_CHARACTERS:
        return line
    space = line.rfind(" ", HEADING_CHARACTERS // 2, HEADING_CHARACTERS + 1)
    return line[: HEADING_CHARACTERS if space < 0 else space] + "…"
