"""The contributing page's new tool works as it is written there."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_new_tool_is_new_files_only_and_passes_its_test(tmp_path):
    page = (ROOT / "docs" / "contributing.md").read_text("utf-8").split("## Adding a tool")[1].split("\n## ")[0]
    files = dict(re.findall(r"(?ms)^\d\. \*\*[^`]+`([^`]+)`.*?```\w+\n(.*?)   ```", page))
    assert len(files) == 6
    for name in ("src", "prompts", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("stored"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for path, text in files.items():
        with (tmp_path / path).open("x", encoding="utf-8") as file:
            file.write(textwrap.dedent(text))
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
    command = [sys.executable, "-m", "pytest", "-q", list(files)[-1]]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout
