"""Machine formats, levels and baselines."""
import json
import os
import pathlib

import jsonschema
import pytest

from support import findings, source

INPUTS = pathlib.Path(__file__).parent / "Inputs"
# SARIF_SCHEMA may name the full schema from OASIS; ours holds its rules for what we write.
SARIF_SCHEMA = json.loads(pathlib.Path(os.environ.get("SARIF_SCHEMA", INPUTS / "sarif-subset.json")).read_text())
WITH_NOTE = source("threads").replace("*p) {\n", "*p) { const int threads = 2048;\n")


def test_json_has_its_documented_fields(project):
    project.write("src/a.cu", WITH_NOTE)
    data = project.json(status=1)
    assert set(data) == {"version", "findings", "not_analysed", "undecided", "errors", "summary"}
    assert data["version"] == 1
    (found,) = data["findings"]
    assert [found[key] for key in ("file", "line", "column", "check", "level", "function")] == [
        "src/a.cu", 5, 3, "cuda-launch-block-limit", "error", "run"]
    assert found["notes"][0]["line"] == 4 and not found["fix"]["safe"]
    (edit,) = found["fix"]["edits"]
    assert WITH_NOTE[edit["offset"]:][:edit["length"]] == "2048" and edit["text"] == "1024"


def test_sarif_is_valid_and_complete(repository):
    repository.write("sub dir/ä.cu", WITH_NOTE)
    repository.write("wide.cu", "x".encode("utf-16"))
    log = json.loads(repository.lint("--format=sarif", cwd="sub dir", status=2).stdout)
    jsonschema.validate(log, SARIF_SCHEMA)
    (run,) = log["runs"]
    (result,) = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] and "## Why" in rule["help"]["markdown"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "sub%20dir/%C3%A4.cu"
    assert result["fixes"][0]["artifactChanges"][0]["artifactLocation"]["uri"] == "sub%20dir/%C3%A4.cu"
    assert result["relatedLocations"] and result["fixes"] and not run["invocations"][0]["executionSuccessful"]

    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 5, "startColumn": 3, "endLine": 5, "endColumn": 23}
    assert result["message"]["text"].endswith("\n['threads' is set to 2048 here](0)")
    assert "primaryLocationLineHash" in result["partialFingerprints"]
    for rule in run["tool"]["driver"]["rules"]:
        assert ".md" not in rule["help"]["markdown"] and rule["fullDescription"]["text"].endswith(".")

    repository.write("sub dir/ä.cu", "\n\n" + WITH_NOTE)
    (moved,) = json.loads(repository.lint("--format=sarif").stdout)["runs"][0]["results"]
    assert moved["partialFingerprints"] == result["partialFingerprints"]


def test_users_text_stays_text(project):
    name = 'a,"b\n::error::%.cu'
    project.write(name, source())
    (line,) = project.lint("--format=github", status=1).stdout.splitlines()
    assert line.startswith('::error file=a%2C"b%0A%3A%3Aerror%3A%3A%25.cu,line=5,col=3,title=cuda-launch-block-limit::')
    assert 'block-limit::a,"b%0A::error::%25.cu:5:3: block of' in line
    assert project.json()["findings"][0]["file"] == name
    assert "\n::error" not in project.lint().stdout


@pytest.mark.parametrize("text, statuses", [(source(100), [1, 0, 0]), (source(32, checked=False), [1, 1, 0]),
                                            (source(2048), [1, 1, 1])], ids=["advice", "warning", "error"])
def test_fail_on(project, text, statuses):
    project.write("a.cu", text)
    assert [project.lint(f"--fail-on={level}").returncode for level in ("advice", "warning", "error")] == statuses
    project.lint(status=1)
    project.lint("--fail-on=never", status=0)


def test_baseline_survives_moved_lines_and_shows_a_copy(repository):
    repository.write("a.cu", source())
    repository.lint("--write-baseline", "old.json", status=0)
    repository.write("a.cu", "\n" + source().replace("1, 2048", "1,\n    2048"))
    assert "1 in the baseline" in repository.lint("--baseline", "old.json", status=0).stderr
    repository.write("a.cu", source().replace("(p);\n", "(p);\n  k<<<1, 2048>>>(p);\n"))
    assert repository.found("--baseline", "old.json") == [("a.cu", 6, "block-limit")]


def test_stale_entries_are_named_only_where_the_run_looked(repository):
    repository.write("a.cu", source())
    repository.write("b.cu", source(name="other"))
    repository.lint("--write-baseline", "old.json", status=0)
    repository.write("b.cu", source(256, name="other"))
    assert "stale" not in repository.lint("--baseline", "old.json", "a.cu", status=0).stderr
    assert "stale entry: cuda-launch-block-limit in 'other' of b.cu" in repository.lint("--baseline=old.json").stderr
    repository.lint("--write-baseline", "old.json", "b.cu", status=0)
    assert [entry["path"] for entry in json.loads(repository.read("old.json"))["findings"]] == ["a.cu"]


def test_version_1_baseline_is_written_and_honoured_everywhere(repository):
    stored = (INPUTS / "baseline-v1.json").read_text()
    repository.write("src/a.cu", source())
    repository.lint("--write-baseline", "old.json", status=0)
    assert repository.read("old.json") == stored.replace('": 0}', '": 0, "values": ["2048,1,1"]}')
    repository.write("old.json", stored)
    repository.write(".clang-tidy", "Checks: cuda-launch-*\nCheckOptions: {Baseline: old.json}\n")
    repository.write("src/a.cu", source() + "void more(int *p) { k<<<0, 32>>>(p); CHECK(cudaGetLastError()); }\n")
    assert repository.found(cwd="src") == findings(repository.tidy("a.cu", cwd="src")) == [("a.cu", 8, "empty")]


def test_write_baseline_does_not_overwrite_another_file(project):
    project.write("a.cu", source())
    project.lint("--write-baseline", "a.cu", status=2)
    assert project.read("a.cu") == source()


def test_an_entry_does_not_hide_a_callers_new_value(repository):
    text = source("threads").replace("void run(int *p", "static void run(int *p, int threads")
    repository.write("a.cu", text + "void a(int *p) { run(p, 100); run(p, 50); }\n")
    repository.write(".clang-tidy", "Checks: cuda-launch-*\n")
    repository.lint("--write-baseline", "old.json", status=0)
    repository.write(".clang-tidy", "Checks: cuda-launch-*\nCheckOptions: {Baseline: old.json}\n")
    repository.write("a.cu", text + "void a(int *p) { run(p, 50); }\n")
    repository.lint(status=0)
    repository.write("a.cu", text + "void a(int *p) { run(p, 100); run(p, 33); }\n")
    for result in repository.lint(status=1), repository.tidy("a.cu"):
        assert "block of 33 threads" in result.stdout and "33 is passed" in result.stdout
