"""The manual is complete, and its examples are true."""
import re

import pytest

from support import ROOT, findings

NAMES = re.findall(r'RULE\((\w+), "([a-z-]+)"', (ROOT / "lib/Rules/Rules.def").read_text())
HEADINGS = ["What it finds", "Why", "Example", "Fix and its safety", "When it is silent", "Exceptions", "Options"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("file, check", NAMES)
def test_each_check_has_a_source_a_test_and_a_true_page(project, file, check):
    assert (ROOT / f"lib/Rules/{file}.cpp").exists() and f"[{check}]" in (ROOT / f"test/checks/{check}.cu").read_text()
    assert f"checks/{check}.md" in (ROOT / "docs/checks.md").read_text()
    page = (ROOT / f"docs/checks/{check}.md").read_text()
    assert re.findall("^## (.*)", page, re.M) == HEADINGS
    bad, good = re.findall("```cuda\n(.*?)```", page, re.S)
    project.write("log", "Compiling entry function '_Z4stepPf' for 'sm_90'\nUsed 104 registers\n")
    for example, count in ((bad, 1), (good, 0)):
        project.write("a.cu", example)
        figures = ["--resources=log"] if check == "cuda-launch-registers" else []
        assert len(project.found(f"--checks=-cuda-*,{check}", *figures, "--no-toolkit")) == count
        project.run(*project.clang_command("a.cu"), "-fsyntax-only", status=0)


def test_links_lead_somewhere():
    links = [(page, target) for page in PAGES for target in re.findall(r"\]\(([^):#]+)[#)]", page.read_text())]
    assert links and [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []


def test_every_flag_and_option_is_described(project):
    manual = "".join(page.read_text() for page in PAGES)
    flags = re.findall(r"^  (-\S+)", project.lint("--help").stdout, re.M)
    options = re.findall(r'"(\w+)"', re.search("Names.. = {(.*?)}", (ROOT / "lib/Config/Settings.cpp").read_text(),
                                               re.S)[1])
    assert flags and options and [word for word in flags + options if word not in manual] == []


def test_readme_shows_real_output(project):
    project.write("examples/blur.cu", (ROOT / "examples/blur.cu").read_text())
    result = project.lint("examples/blur.cu")
    shown = re.search("```\n\\$ launchlint examples/blur.cu\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert findings(result) and all(line in result.stdout for line in shown.splitlines() if line != "...")


def test_table_of_limits_is_the_programs(project):
    rows = re.findall(r"^\| (\d.*?) \| (.*) \|$", (ROOT / "docs/limits.md").read_text().split("## Resources")[1], re.M)
    assert len(rows) > 10
    for capabilities, figures in rows:
        for capability in capabilities.split(", "):
            limits = project.json("occupancy", f"--arch={capability}", "--block=32")["limits"]
            in_k = ["shared_per_block_opt_in", "shared_per_sm", "registers_per_sm", "registers_per_block"]
            plain = ["registers_per_thread", "threads_per_sm", "blocks_per_sm"]
            assert [int(number) for number in re.findall(r"\d+", figures)] == [
                *(limits[key] // 1024 for key in in_k), *(limits[key] for key in plain)], capability


def test_table_of_budgets_is_the_programs():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\d+) \| (.*) \|$", (ROOT / "docs/design.md").read_text(), re.M)
    table = (ROOT / "lib/Support/Budgets.def").read_text()
    assert rows and rows == re.findall(r'^LAUNCHLINT_BUDGET\(\w+, "(.*?)", (\d+), "(.*)"\)', table, re.M)
