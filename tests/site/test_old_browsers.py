"""What we write ourselves must suit the oldest browsers that docs/deploy.md names."""

import re
import subprocess

import pytest

from haven.site.features import feature_files
from haven.site.paths import PROJECT, WEB


@pytest.mark.parametrize(("script", "edition"), [("boot.js", "5"), ("sw.js", "2020")])
def test_a_script_parses_in_old_browsers(script, edition):
    acorn = PROJECT / "node_modules/acorn/bin/acorn"
    command = ["node", acorn, f"--ecma{edition}", "--silent", WEB / script]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_no_layout_rests_on_css_that_chrome_98_or_firefox_98_lacks(site_files):
    """A fallback line would not do: beside `env()` or `var()`, an unknown unit still overrides."""
    files = site_files | feature_files()
    sheets = [content.decode() for name, content in files.items() if name.endswith(".css")]
    assert sheets
    at_rest = re.sub(r"@keyframes[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", "".join(sheets))
    units = r"\d(?:[dsl]v|cq)(?:[whib]|min|max)\b"
    others = r"[{;]\s*(?:translate|rotate|scale):|:has\(|@container|color-mix\("
    assert re.findall(f"{units}|{others}", at_rest) == []
