import os
import subprocess
import sys


def test_redirected_output_is_utf8_whatever_the_locale(save, run):
    run("index", save("a.jsonl", [{"title": "Зимний паром", "text": "The ferry 渡轮 runs in winter."}]))
    command = [sys.executable, "-m", "onefold.cli", "search", "ferry"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "1. Зимний паром" in done.stdout.decode() and "渡轮" in done.stdout.decode()
