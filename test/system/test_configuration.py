""".clang-tidy means what it means to clang-tidy."""
import os

import pytest

from support import CHECK, KERNEL, LAUNCHLINT, findings, source

LIMIT = [("a.cu", 5, "block-limit")]


def test_extra_arguments(project):
    project.write("a.cu", source("THREADS * FACTOR"))
    project.write(".clang-tidy", "ExtraArgsBefore: [-DTHREADS=64, -DFACTOR=1]\nExtraArgs: [-UFACTOR, -DFACTOR=32]\n")
    assert project.found() == LIMIT


@pytest.mark.parametrize("setting, shown", [
    ("HeaderFilterRegex: ''", "ab"), ("HeaderFilterRegex: 'ours/.*'", "a"),
    ("HeaderFilterRegex: '.*'\nExcludeHeaderFilterRegex: 'ours'", "b")])
def test_header_filters(project, setting, shown):
    for name, folder in ("a", "ours"), ("b", "theirs"):
        project.write(f"{folder}/{name}.cuh", source(name=name))
        project.write(f"{name}.cu", f'#include "{folder}/{name}.cuh"\n')
    project.write(".clang-tidy", setting + "\n")
    assert "".join(file[0] for file, _, _ in project.found()) == shown
    assert project.found("theirs/b.cuh") == [("b.cuh", 5, "block-limit")]


@pytest.mark.parametrize("checks, found", [("-*,bugprone-*", LIMIT), ("-*,cuda-risk-unbounded", []),
                                           ("cuda-risk-unbounded", LIMIT)])
def test_when_the_defaults_stay_on(project, checks, found):
    project.write("a.cu", source())
    project.write(".clang-tidy", f"Checks: '{checks}'\n")
    assert project.found() == found


@pytest.mark.parametrize("child", ["", "# Exclude nothing more.\nInheritParentConfig: true\n"])
def test_a_child_file_that_sets_nothing_changes_nothing(project, child):
    project.write(".clang-tidy", "Checks: -*,cuda-launch-block-limit\nCheckOptions: {Exclude: src/old}\n")
    project.write("src/.clang-tidy", child)
    project.write("src/a.cu", source(checked=False))
    project.write("src/old/b.cu", source(name="other"))
    assert project.found() == LIMIT


def test_one_checks_exclude_leaves_the_others_on(project):
    project.write("a.cu", source(checked=False))
    project.write(".clang-tidy", "Checks: cuda-*\nCheckOptions: {cuda-launch-unchecked-error.Exclude: a.cu}\n")
    assert project.found() == findings(project.tidy("a.cu")) == LIMIT


def test_nolint_counts_on_any_line_of_the_launch(project):
    project.write(".clang-tidy", "Checks: cuda-launch-*\n")
    project.write("a.cu", f"{CHECK}{KERNEL}void run(int *p) {{\n  k<<<1, 2048>>>(p);\n"
                  "  k\n    <<<1, 2048>>>(p); // NOLINT(cuda-launch-block-limit)\n"
                  "  k<<<1, 2048>>>(\n    p); // NOLINT\n  CHECK(cudaGetLastError());\n}\n")
    assert project.found() == findings(project.tidy("a.cu")) == LIMIT


def test_gits_refusal_is_named(repository):
    repository.write("a.cu", source())
    repository.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    repository.env["GIT_CONFIG_SYSTEM"] = os.devnull
    result = repository.lint(status=1)
    assert ".gitignore is not applied" in result.stderr and "dubious ownership" in result.stderr


def test_no_library_is_loaded_from_the_working_folder(project):
    (line,) = [line for line in project.run("readelf", "-d", LAUNCHLINT).stdout.splitlines() if "PATH" in line]
    assert all(folder.startswith("/") for folder in line.split("[")[1].rstrip("]").split(":"))
