"""launchlint init leaves a project ready."""
import json
import re
import textwrap
import zipfile

import pytest

from support import KERNEL, LAUNCHLINT, findings, source

RISKY = f"{KERNEL}void run(int *p, int n) {{ k<<<dim3(1, n), 32>>>(p); }}\n"
ALWAYS = {"unbounded", "maybe-empty", "index-overflow"}
HOOKS, WORKFLOW = ".pre-commit-config.yaml", ".github/workflows/launchlint.yml"


def risks(project):
    return set(re.findall(r"(?<!-)cuda-risk-([a-z-]+)", project.read(".clang-tidy")))


def files(project):
    return {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}


def commit(repository, status=0):
    return repository.run("sh", "-c", "git add . && git commit -m change 2>&1", status=status)


def test_old_findings_pass_and_the_hook_blocks_a_new_one(repository):
    repository.write("a.cu", RISKY)
    said = repository.lint("init", status=0).stdout
    assert all(f"Wrote {name}" in said for name in (".clang-tidy", "launchlint-baseline.json", HOOKS, WORKFLOW))
    assert "pre-commit install" in said and "LAUNCHLINT_WHEEL" in said
    assert repository.found(status=0) == [] and len(repository.found("--no-baseline")) == 3
    before = files(repository)
    assert "What remains" not in repository.lint("init", status=0).stdout and files(repository) == before
    repository.env["PRE_COMMIT_HOME"] = str(repository.scratch / "pre-commit")
    repository.env["PATH"] = f"{LAUNCHLINT.parent}:{repository.env['PATH']}"
    repository.run("/usr/bin/pre-commit", "install", status=0)
    commit(repository)
    repository.write("b.cu", source(name="added"))
    assert findings(commit(repository, status=1)) == [("b.cu", 5, "block-limit")]


@pytest.mark.parametrize("code, more", [
    (RISKY, set()), (f"{KERNEL}void run(int *p, cudaStream_t s) {{ k<<<1, 32, 0, s>>>(p); }}\n", {"default-stream"}),
    (f"#include <torch/extension.h>\n{KERNEL}void run(at::Tensor t) {{ k<<<1, 32>>>(t.data_ptr<int>()); }}\n",
     {"default-stream", "wrong-device", "strided-tensor"})], ids=["plain", "streams", "tensors"])
def test_the_risks_suit_the_project(project, code, more):
    project.write("a.cu", code)
    project.lint("init", status=0)
    assert risks(project) == ALWAYS | more and project.found(status=0) == []


@pytest.mark.parametrize("checks, chosen", [
    ("'-*,bugprone-*'", ALWAYS), ("\n  - -cuda-risk-unbounded", ALWAYS - {"unbounded"}), ("'-cuda-risk-*'", set()),
    ("cuda-risk-no-bounds", {"no-bounds"}), ("'-*,cuda-launch-block-limit'", set())])
def test_a_choice_of_checks_is_respected(project, checks, chosen):
    project.write("a.cu", RISKY)
    project.write(".clang-tidy", f"Checks: {checks}\n")
    project.lint("init", status=0)
    assert risks(project) == chosen and project.found(status=0) == []


@pytest.mark.parametrize("name, options", [("launchlint-baseline.json", "{}"), ("old.json", "{Baseline: old.json}")])
def test_a_baseline_is_never_overwritten(project, name, options):
    project.write("a.cu", RISKY)
    project.lint("--write-baseline", name, status=0)
    old = project.read(name)
    project.write(".clang-tidy", f"CheckOptions: {options}\n")
    assert f"--write-baseline {name}" in project.lint("init", status=0).stdout
    assert project.read(name) == old and [path.name for path in project.root.glob("*.json")] == [name]
    assert [check for _, _, check in project.found()] == ["maybe-empty", "unbounded"]


def test_config_only_writes_only_facts(project):
    project.write("a.cu", RISKY)
    project.lint("init", "--config-only", status=0)
    assert {path.name for path in files(project)} == {"a.cu", ".clang-tidy"}
    assert risks(project) == set() and "Baseline" not in project.read(".clang-tidy")


def test_no_baseline_comes_of_an_incomplete_run(project):
    project.write("a.cu", RISKY)
    project.write("b.cu", RISKY.encode("utf-16"))
    assert "would be incomplete" in project.lint("init", status=2).stderr
    assert {path.name for path in files(project)} == {"a.cu", "b.cu", ".clang-tidy"} and risks(project) == set()


OWN = "- repo: meta\n  hooks:\n  - id: identity  # ours\n"


@pytest.mark.parametrize("old", [f"repos:\n{OWN}\n# last\nfail_fast: true", "repos: []\n", "fail_fast: true\n",
                                 f"---\nrepos:\n{textwrap.indent(OWN, '    ')}".replace("\n", "\r\n")])
def test_the_hooks_that_are_there_stay(project, old):
    project.write("a.cu", RISKY)
    project.write(HOOKS, old)
    project.lint("init", "--wheel", "/wheels/it's.whl", status=0)
    new = project.read(HOOKS)
    assert all(line in new for line in old.replace(" []", "").splitlines()) and "['/wheels/it''s.whl']" in new
    assert new.count("\r\n") in (0, new.count("\n"))
    project.env["PRE_COMMIT_HOME"] = str(project.scratch / "pre-commit")
    project.run("/usr/bin/pre-commit", "validate-config", HOOKS, status=0)


@pytest.mark.parametrize("name, old", [(HOOKS, "repos: [{repo: meta, hooks: [{id: identity}]}]\n"),
                                       (HOOKS, "repos: [\n"), (".gitlab-ci.yml", "{build: {script: make}}\n")])
def test_a_layout_that_cannot_be_added_to_gets_a_snippet(project, name, old):
    project.write("a.cu", RISKY)
    project.write(name, old)
    assert f"Add this to {name}" in project.lint("init", status=0).stdout and project.read(name) == old


def test_a_wheel_is_never_a_bare_name(project):
    assert "is not the URL or the path of a .whl file" in project.lint("init", "--wheel=launchlint", status=2).stderr


def stub_wheel(folder):
    """Its program hands over to the build under test."""
    path = folder / "launchlint-0-py3-none-any.whl"
    script = zipfile.ZipInfo("launchlint-0.data/scripts/launchlint")
    script.external_attr = 0o100755 << 16
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(script, f'#!/bin/sh\nexec "{LAUNCHLINT}" "$@"\n')
        wheel.writestr("launchlint-0.dist-info/METADATA", "Metadata-Version: 2.1\nName: launchlint\nVersion: 0\n")
        wheel.writestr("launchlint-0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("launchlint-0.dist-info/RECORD", "")
    return path.as_uri()


@pytest.mark.parametrize("name", [WORKFLOW, ".gitlab-ci.yml"])
def test_the_job_installs_the_wheel_and_reports_what_is_new(repository, name):
    old = "stages: [build]\nbuild: {stage: build, script: make}\n"
    if name != WORKFLOW:
        repository.write(name, old)
    wheel = stub_wheel(repository.scratch)
    repository.write("a.cu", RISKY)
    repository.lint("init", "--wheel", wheel, status=0)
    repository.write("older.cu", source(name="older"))
    commit(repository)
    repository.run("sh", "-c", "git branch target && git remote add origin . && git fetch -q origin", status=0)
    repository.write("added.cu", source(name="added"))
    commit(repository)

    load = "import json, sys, yaml; json.dump(yaml.safe_load(open(sys.argv[1])), sys.stdout)"
    whole = json.loads(repository.run("/usr/bin/python3", "-c", load, name, status=0).stdout)
    if name == WORKFLOW:
        checkout, step = whole["jobs"]["launchlint"]["steps"]
        script, variables = step["run"], step["env"]
        assert checkout["with"]["fetch-depth"] == 0
    else:
        job = whole["launchlint"]
        script, variables = job["script"][0], job["variables"]
        assert repository.read(name).startswith(old) and job["stage"] == "build" and variables["GIT_DEPTH"] == "0"
        assert not (repository.root / ".github").exists()
    repository.env |= {"GITHUB_BASE_REF": "target", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "target",
                       "TMPDIR": str(repository.scratch), "LAUNCHLINT_WHEEL": ""}
    assert "Set the CI variable LAUNCHLINT_WHEEL" in repository.run("sh", "-ec", script, status=2).stderr
    repository.env |= variables
    said = repository.run("sh", "-ec", script, status=1).stdout
    assert "added.cu" in said and "older.cu" not in said
