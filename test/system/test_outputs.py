"""The short forms of output, and the configuration as it is in force."""
import json
import re

import yaml

from support import findings, source


def three_levels(project):
    project.write("a.cu", source(checked=False))
    project.write("b.cu", source(100, checked=False, name="other"))


def test_concise_has_one_line_for_each_finding(project):
    three_levels(project)
    result = project.lint("--format=concise", status=1)
    assert len(result.stdout.splitlines()) == 4 and findings(result) == project.found()


def test_statistics_count_each_check(project):
    three_levels(project)
    rows = [line.split() for line in project.lint("--statistics", status=1).stdout.splitlines()]
    assert [row[:2] for row in rows] == [["2", "cuda-launch-unchecked-error"], ["1", "cuda-launch-block-limit"],
                                         ["1", "cuda-launch-warp-multiple"]]
    assert project.json("--statistics")["statistics"][0] == {
        "check": "cuda-launch-unchecked-error", "level": "warning", "count": 2, "fixable": 2}


def test_gitlab_has_the_fields_of_code_quality(repository):
    three_levels(repository)
    repository.write('src/q"x.cu', source("unknown()", name="third"))
    issues = json.loads(repository.lint("--format=gitlab", cwd=".", status=1).stdout)
    assert {(each["location"]["path"], each["location"]["lines"]["begin"], each["check_name"], each["severity"])
            for each in issues} == {
        ("a.cu", 5, "cuda-launch-block-limit", "critical"), ("a.cu", 5, "cuda-launch-unchecked-error", "major"),
        ("b.cu", 5, "cuda-launch-unchecked-error", "major"), ("b.cu", 5, "cuda-launch-warp-multiple", "minor"),
        ('src/q"x.cu', 5, "undecided", "info")}
    prints = {each["fingerprint"] for each in issues}
    repository.write("a.cu", "\n" + source(checked=False))
    assert len(prints) == 5 and prints == {
        each["fingerprint"] for each in json.loads(repository.lint("--format=gitlab").stdout)}


def test_quiet_is_silent_only_if_all_is_decided(project):
    project.write("a.cu", source(256))
    result = project.lint("--quiet", status=0)
    assert result.stdout == result.stderr == ""
    project.write("a.cu", source())
    result = project.lint("-q", status=1)
    assert findings(result) and result.stderr == ""
    project.write("a.cu", source("unknown()"))
    assert "1 launch is undecided" in project.lint("--quiet", status=0).stderr


def test_a_rejected_launch_is_an_error_in_plain_text(project):
    three_levels(project)
    plain, coloured = project.lint(), project.lint("--color=always")
    assert [plain.stdout.count(f": {level}: ") for level in ("error", "warning")] == [1, 3]
    assert "\033" not in plain.stdout
    assert len(set(re.findall(r"\033\[([\d;]+)m(?:error|warning):", coloured.stdout))) == 3
    assert all(count in coloured.stderr for count in ("1 error", "2 warnings", "1 advice"))


def test_no_baseline_shows_what_the_baseline_hides(repository):
    repository.write("a.cu", source())
    repository.lint("--write-baseline=old.json", status=0)
    repository.write(".clang-tidy", "CheckOptions: {Baseline: old.json}")
    assert repository.found() == [] and repository.found("--no-baseline") == [("a.cu", 5, "block-limit")]


def test_dumped_configuration_gives_the_same_findings(repository):
    repository.write("a.cu", source("THREADS", checked=False))
    repository.write(".clang-tidy", "Checks: -cuda-launch-unchecked-error\nCheckOptions: {ErrorCheckMacro: CHECK}\n")
    flags = ("--arch=sm_13", "--extra-arg=-DTHREADS=1024")
    text = repository.lint("--dump-config", *flags, status=0).stdout
    options = yaml.safe_load(text)["CheckOptions"]
    assert (options["TargetArch"], options["ErrorCheckMacro"]) == ("sm_13", "CHECK")
    before = repository.found(*flags)
    repository.write(".clang-tidy", text)
    assert repository.found() == before == [("a.cu", 5, "block-limit")]
