"""The command takes a project as it is."""
import json
import os
import pty
import subprocess

import pytest

from support import CHECK, KERNEL, LAUNCHLINT, findings, source

BAD = [("a.cu", 5, "block-limit")]


def test_exit_status_tells_findings_from_none(project):
    project.write("a.cu", source(256))
    assert "no findings in 1 launch analysed" in project.lint(status=0).stderr
    project.write("a.cu", source(2048))
    result = project.lint(status=1)
    assert result.stdout.startswith("a.cu:5:3: error: block of 2048 threads is over")
    assert "    5 |   k<<<1, 2048>>>(p);\n      |   ^\n" in result.stdout


def test_nvcc_database_with_launcher_and_response_file(project):
    project.write("src/a.cu", '#include "size.h"\n' + source("SIDE * FACTOR"))
    project.write("x y/size.h", "#define SIDE 32\n")
    project.write("flags.rsp", '-I"x y" -DFACTOR=32')
    project.database({"src/a.cu": "ccache /absent/nvcc --options-file flags.rsp -arch=sm_13 -Xptxas -v -c src/a.cu"})
    assert "1024 threads is over the sm_13 limit of 512" in project.lint(status=1).stdout
    assert project.found("--arch=sm_80") == []
    assert project.found(cwd="src") == [("a.cu", 6, "block-limit")]


def test_database_elsewhere_and_flags_after_dashes(project):
    project.write("a.cu", source("THREADS"))
    project.database({"a.cu": "nvcc -DTHREADS=2048 a.cu"}, folder="far/away")
    assert project.found("-p", "far/away") == BAD
    assert project.found("--", "-DTHREADS=4096") == BAD


def test_each_configuration_of_a_file_is_judged(project):
    project.write("a.cu", source("THREADS"))
    entries = [{"directory": str(project.root), "file": "a.cu", "command": f"nvcc -DTHREADS={n}"} for n in (32, 2048)]
    project.write("compile_commands.json", json.dumps(entries))
    assert project.found() == BAD


def test_include_folders_are_found_with_no_database(project):
    project.write("include/lib/size.h", "constexpr int kThreads = 2048;\n")
    project.write("src/a.cu", "#include <lib/size.h>\n" + source("kThreads"))
    assert project.found() == [("a.cu", 6, "block-limit")]


def test_own_cuda_h_does_not_stop_the_parse(project):
    project.write("inc/cuda.h", "#pragma once\nconstexpr int kThreads = 2048;\n")
    project.write("a.cu", '#include "cuda.h"\n' + source("kThreads"))
    project.database({"a.cu": "nvcc -Iinc a.cu"})
    assert project.found() == [("a.cu", 6, "block-limit")]


def test_ignored_and_excluded_files_are_skipped(repository):
    for name in ("a.cu", "generated/b.cu", "vendor/c.cu", "old/d.cu"):
        repository.write(name, source())
    repository.write(".gitignore", "generated/\n")
    repository.write(".clang-tidy", "CheckOptions: {Exclude: vendor}\n")
    assert repository.found("--exclude", "old/*") == BAD


@pytest.mark.parametrize("checks, expected", [
    ("-*,bugprone-*,no-such-tool", ["block-limit", "unchecked-error"]),
    ("-*,cuda-launch-block-limit", ["block-limit"]),
    ("-cuda-launch-block-limit", ["unchecked-error"]),
])
def test_clang_tidy_file_chooses_checks(project, checks, expected):
    project.write("a.cu", source(checked=False))
    project.write(".clang-tidy", f"Checks: '{checks}'\n")
    assert [check for _, _, check in project.found()] == expected


def test_a_check_replaces_another_only_while_it_is_on(project):
    project.write("a.cu", source(1025))
    assert project.found() == BAD
    assert project.found("--checks=-cuda-launch-block-limit") == [("a.cu", 5, "warp-multiple")]


def test_pageable_memory_option(project):
    project.write("a.cu", source(32) + "int main() { int local; run(&local); }\n")
    assert project.found() == [("a.cu", 5, "host-pointer")]
    project.write(".clang-tidy", "CheckOptions: {PageableMemoryAccess: true}\n")
    assert project.found() == []


WRAPPER = ("template <typename K> cudaError_t launch(K kernel, int threads, int *p) {\n"
           "  kernel<<<1, threads>>>(p);\n  return cudaGetLastError();\n}\n")


def test_a_wrappers_fault_stands_on_the_call(project):
    project.write("launch.cuh", WRAPPER)
    call = f'#include "launch.cuh"\n{KERNEL}cudaError_t run(int *p) {{ return launch(k, 2048, p); }}'
    project.write("a.cu", call)
    result = project.lint()
    assert findings(result) == [("a.cu", 3, "block-limit")]
    assert "launch.cuh:2:3: note:" in result.stdout
    project.write("a.cu", call + " // NOLINT")
    assert project.found() == []
    project.write("a.cu", call)
    project.write("launch.cuh", WRAPPER.replace("(p);", "(p); // NOLINT(cuda-*)"))
    assert project.found() == []


def test_a_header_is_reported_once_and_can_be_named(project):
    project.write("run.cuh", source().replace("void run", "inline void run"))
    for name in "ab":
        project.write(f"{name}.cu", f'#include "run.cuh"\nvoid {name}(int *p) {{ run(p); }}\n')
    assert project.found() == project.found("run.cuh") == [("run.cuh", 5, "block-limit")]


def test_a_launch_that_only_library_code_instantiates(project):
    project.write("a.cu", f"#include <algorithm>\n{CHECK}{KERNEL}void run(int **all) {{\n"
                  "  std::for_each(all, all + 2, [](auto p) {\n"
                  "    k<<<1, 256 * sizeof(p)>>>(p); CHECK(cudaGetLastError()); });\n}\n")
    assert project.found() == project.found("--full-parse") == [("a.cu", 7, "block-limit")]


def test_what_was_not_analysed_is_named(project):
    project.write("a.cu", f"#include <absent.h>\n{KERNEL}void run(int *p) {{\n"
                  "  for (auto item : absent::items())\n    k<<<1, 32>>>(p) k;\n}\n")
    result = project.lint(status=0)
    assert "a.cu:5:6: note: launch not analysed" in result.stderr and "absent.h" in result.stderr
    project.lint("--require-complete", status=1)
    assert [each["line"] for each in project.json()["not_analysed"]] == [5]


def test_colour_and_progress_only_on_a_terminal(project):
    project.write("a.cu", source())
    assert "\x1b" not in project.lint("--no-cache").stdout
    project.write("b.cu", source())
    outer, inner = pty.openpty()
    subprocess.run([LAUNCHLINT], cwd=project.root, env={**project.env, "TERM": "xterm", "NO_COLOR": ""}, stdout=inner,
                   stderr=inner, check=False)
    shown = os.read(outer, 65536)
    assert b"\x1b[0;1;31merror:" in shown and b"/2] judging" in shown


def test_questions(project):
    assert project.lint("--version", status=0).stdout.startswith("launchlint ")
    assert "cuda-risk-unbounded" in project.lint("--list-checks", status=0).stdout
    assert "## When it is silent" in project.lint("--explain", "cuda-launch-empty", status=0).stdout


def test_bash_completes_options_and_checks(project):
    project.write("completion", project.lint("--completion", "bash", status=0).stdout)

    def complete(*words):
        script = ('. ./completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_launchlint launchlint "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return project.run("bash", "-c", script, "-", "launchlint", *words, status=0).stdout.split()

    assert complete("--write") == ["--write-baseline"]
    assert complete("--explain", "cuda-launch-sw") == ["cuda-launch-swapped"]


def test_a_named_header_gets_the_faults_of_calls_to_its_launches(project):
    project.write("wrap.cuh", f"{KERNEL}inline void launch(int *p, int threads) {{ k<<<1, threads>>>(p); }}\n")
    project.write("a.cu", '#include "wrap.cuh"\n__global__ void own() {}\n'
                  "void run(int *p) { launch(p, 2048); own<<<1, 4096>>>(); }\n")
    (found,) = project.json("--checks=-*,cuda-launch-block-limit", "wrap.cuh")["findings"]
    assert found["file"] == "a.cu" and "2048" in found["message"]
