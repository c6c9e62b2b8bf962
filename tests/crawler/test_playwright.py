"""The manual's spider for sites that need JavaScript, in the system's Chromium."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from crawls import Site, finish, running
from quick_crawls import documents
from texts import headline, prose

MANUAL = Path(__file__).parents[2] / "docs" / "scrapy.md"
SHELL = """<title>App</title><main></main><script>
fetch("/api" + location.pathname).then(answer => answer.json()).then(page => {
  document.title = page.title;
  document.querySelector("main").innerHTML = `<h1>${page.title}</h1><p>${page.text}</p><nav><a href=/next>On</a></nav>`;
});
</script>"""


@pytest.mark.browser
def test_the_manuals_spider_stores_what_scripts_render(tmp_path):
    (code,) = re.findall(r"^# rendered\.py\n(.*?)^```", MANUAL.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    (tmp_path / "rendered.py").write_text(code)
    launch = {"executable_path": shutil.which("chromium") or shutil.which("chromium-browser")}
    settings = {
        "PLAYWRIGHT_LAUNCH_OPTIONS": json.dumps(launch),
        "TELNETCONSOLE_ENABLED": 0,
        "REMOTE_CONTROL_ENABLED": 0,
    }
    contents = {path: {"title": headline(path), "text": prose(path, 48)} for path in ("/", "/next")}
    with Site(
        dict.fromkeys(contents, SHELL) | {f"/api{path}": json.dumps(page) for path, page in contents.items()}
    ) as site:
        command = [sys.executable, "-m", "scrapy", "runspider", "rendered.py", "-a", f"url={site.url}/"]
        with running(tmp_path, command + [f"-s{name}={value}" for name, value in settings.items()]) as process:
            done = finish(process)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    stored = documents(tmp_path / "onefold.db", site)
    assert {path: {"title": page.title, "text": page.text} for path, page in stored.items()} == contents
