import re

import pytest

from tests.tiers import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [*ROOT.glob("*.md"), *MANUAL, *(ROOT / "examples").glob("*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text("utf-8")):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in readme] == []


def test_the_python_example_runs():
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/code.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec(code[1], names)
    assert names["ledger"].head == 3


def test_each_file_that_the_tour_of_the_code_names_exists():
    page = (ROOT / "docs/code.md").read_text("utf-8")
    paths = re.findall(r"`((?:hitdice\w*|tests)/[\w/.]+)`", page)
    tops = [ROOT / top for top in (".", "host", "firmware", "shared_rules")]
    assert len(paths) > 30
    assert [path for path in paths if not any((top / path).exists() for top in tops)] == []
