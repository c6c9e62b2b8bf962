import pytest

from onefold.dedup_core import Document
from onefold.dedup_core.text.titles import stated_title


@pytest.mark.parametrize(
    "start",
    [
        "# Upper lock\n",
        "Upper lock\r\n==========\r\n",
        ".. A licence\n.. include:: notes.txt\n   :literal:\n\n:Author: Ada\n\n**********\nUpper lock\n**********\n",
        ":Authors:\n\n  Ada\n  Grace\n\nUpper lock\n----------\n",
        "<!-- A licence\nof two lines -->\n\n# Upper lock\n",
        "---\nlayout: post\ntitle: Upper lock\n---\n",
    ],
)
def test_a_heading_that_markup_begins_with_is_the_title(start):
    assert stated_title(Document("a", f"{start}Boats cannot pass.")) == "Upper lock"
    assert stated_title(Document("a", f"{start}Boats cannot pass.", title="Canal")) == "Canal"


@pytest.mark.parametrize(
    "text", ["Upper lock\nBoats cannot pass.", "Boats cannot pass.\n\n# Repairs\n", "#canal\n", ""]
)
def test_a_plain_first_line_or_a_later_heading_is_not(text):
    assert stated_title(Document("a", text)) == ""
