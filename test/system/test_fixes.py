"""A fix never damages a file."""
import os
import stat

import pytest

from support import CHECK, KERNEL, source

UNCHECKED = f"{CHECK}{KERNEL}void run(int *p) {{\n  k<<<1, 2048>>>(p);\n  CHECK(cudaDeviceSynchronize());\n}}\n"
FIXED = UNCHECKED.replace("(p);\n", "(p);\n  CHECK(cudaGetLastError());\n")
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: b"\xef\xbb\xbf" + text.encode(),
    "latin1": lambda text: text.replace("{\n", "{ // café\n").encode("latin-1"),
    "tabs": lambda text: text.replace("\n  ", "\n\t").encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_keep_their_form(project, form):
    path = project.write("ü ber/a b.cu", FORMS[form](UNCHECKED))
    assert project.found() == [("a b.cu", 5, "block-limit"), ("a b.cu", 5, "unchecked-error")]
    project.lint("--fix")
    assert path.read_bytes() == FORMS[form](FIXED)
    project.lint("--fix-notes")
    assert path.read_bytes() == FORMS[form](FIXED.replace("2048", "1024"))
    project.lint(status=0)


def test_permissions_and_links_are_kept(project):
    real = project.write("real/a.cu", UNCHECKED)
    real.chmod(0o754)
    (project.root / "link.cu").symlink_to(real)
    assert len(project.found()) == 2
    project.lint("--fix", "link.cu")
    assert (project.root / "link.cu").is_symlink() and real.read_text() == FIXED
    assert stat.S_IMODE(real.stat().st_mode) == 0o754 and os.listdir(real.parent) == ["a.cu"]


def test_a_read_only_file_is_left_alone(project):
    project.write("a.cu", UNCHECKED).chmod(0o444)
    assert "a.cu: the file is read-only" in project.lint("--fix", status=2).stderr
    assert project.read("a.cu") == UNCHECKED


def test_diff_changes_nothing_and_applies(repository):
    repository.write("a.cu", UNCHECKED.rstrip())
    repository.write("fix.patch", repository.lint("--diff").stdout)
    assert repository.read("a.cu") == UNCHECKED.rstrip()
    repository.run("git", "apply", "fix.patch", status=0)
    assert repository.read("a.cu") == FIXED.rstrip()


def test_a_shared_header_is_fixed_once(project):
    project.write("run.cuh", source(256, checked=False).replace("void run", "inline void run"))
    for name in "ab":
        project.write(f"{name}.cu", f'#include "run.cuh"\nvoid {name}(int *p) {{ run(p); }}\n')
    project.lint("--fix")
    assert project.read("run.cuh").count("cudaPeekAtLastError") == 1
    project.lint(status=0)
    project.assert_compiles("a.cu")


def test_conflicting_fixes_are_skipped_and_named(project):
    project.write("a.cu", "constexpr int kThreads = 2048;\n__global__ void __launch_bounds__(256) narrow() {}\n"
                  "__global__ void wide() {}\n"
                  "cudaError_t run() { wide<<<1, kThreads>>>();\n"
                  "narrow<<<1, kThreads>>>(); return cudaGetLastError(); }\n")
    assert "conflicts with another fix" in project.lint("--fix-notes").stderr
    assert "kThreads = 1024;" in project.read("a.cu")


def test_a_file_that_changes_during_the_run_is_left_alone(project):
    """The run writes its report between reading the file and fixing it, so -o makes the change."""
    project.write("a.cu", UNCHECKED)
    assert "changed since it was read" in project.lint("--fix", "-o", "a.cu", status=2).stderr
    assert project.read("a.cu").startswith("a.cu:5:3: error")


def test_a_launch_in_a_macro_or_a_lambda_is_fixed_so_that_it_compiles(project):
    project.write("a.cu", f"{KERNEL}#define GO(p) k<<<1, 32>>>(p)\n"
                  "void a(int *p, bool b) { if (b) GO(p); else k<<<2, 32>>>(p); }\n"
                  "void b(int *p) { auto go = [&] { return k<<<1, 32>>>(p); }; go(); }\n"
                  "void c(int *p, int n) { switch (n) { case 1: k<<<1, 32>>>(p); break; default: k<<<2, 32>>>(p); } }\n"
                  "void d(int *p) { do k<<<1, 32>>>(p); while (*p); }\n")
    project.lint("--fix")
    fixed = project.read("a.cu")
    assert fixed.count("cudaPeekAtLastError") >= 3
    project.assert_compiles("a.cu")
    project.lint("--fix")
    assert project.read("a.cu") == fixed


def test_a_fix_that_adds_an_error_or_a_finding_is_dropped_alone(project):
    project.write("a.cu", f"{KERNEL}__global__ void tiled(int *p) {{\n"
                  "  extern __shared__ int s[]; s[threadIdx.y * 6 + threadIdx.x] = 0; p[0] = 0;\n}\n"
                  f'const int kLength = 33; const char text[kLength] = "{"x" * 32}";\n'
                  "cudaError_t run(int *p) {\n  k<<<1, kLength>>>(p);\n  k<<<2, 100>>>(p);\n"
                  "  tiled<<<1, dim3(6, 6), 144>>>(p);\n  return cudaGetLastError();\n}\n")
    before = project.read("a.cu")
    said = project.lint("--fix-notes", status=1).stderr
    assert project.read("a.cu") == before.replace("2, 100", "2, 96")
    assert "a.cu:7:3: note: the fix for cuda-launch-warp-multiple was skipped: it would add an error" in said
    assert "a.cu:9:3: note: the fix for cuda-launch-warp-multiple was skipped: it would add a finding" in said
    assert "a.cu:8:3: fixed: use a block of 96" in said and "a.cu:7:3: remains: cuda-launch-warp-multiple" in said
    assert "applied 1 fix in 1 file; 2 findings remain" in said


def test_resizing_a_grid_and_opting_in_before_the_size_is_set_are_not_safe(project):
    text = ("__global__ void k(int *p, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) p[i] = 0; }\n"
            "__global__ void rows(int *p) { for (int r = blockIdx.y; r < 99999; r += gridDim.y) p[r] = 0; }\n"
            "cudaError_t run(int *p, int n) {\n  k<<<n / 256, 256>>>(p, n);\n  rows<<<dim3(1, 99999), 32>>>(p);\n"
            "  int bytes;\n  bytes = 65536, rows<<<1, 32, bytes>>>(p);\n  return cudaGetLastError();\n}\n")
    project.write("a.cu", text)
    assert len(project.found("--fix")) == 3 and project.read("a.cu") == text


def test_a_header_outside_the_project_is_left_alone(repository):
    header = repository.write("../library/run.cuh", source(256, checked=False).replace("void run", "inline void run"))
    before = header.read_text()
    repository.write("a.cu", '#include "../library/run.cuh"\nvoid a(int *p) { run(p); }\n')
    assert "outside the project" in repository.lint("--fix", status=1).stderr and header.read_text() == before


def test_diff_shows_only_the_lines_that_change(project):
    project.write("a.cu", UNCHECKED)
    changed = [line for line in project.lint("--diff").stdout.splitlines()[2:] if line[0] in "+-"]
    assert changed == ["+  CHECK(cudaGetLastError());"]


def test_a_configured_macro_is_used_only_where_it_is_defined(project):
    project.write(".clang-tidy", "CheckOptions: {ErrorCheckMacro: CHECK}\n")
    project.write("a.cu", source(32, checked=False))
    project.write("b.cu", f"static {KERNEL}void other(int *p) {{ k<<<1, 32>>>(p); }}\n")
    project.lint("--fix")
    assert "CHECK(cudaGetLastError())" in project.read("a.cu") and "cudaPeekAtLastError" in project.read("b.cu")


def test_a_percent_sign_in_the_path(project):
    project.write("feature%2Fx/a.cu", UNCHECKED)
    here = {"cwd": "feature%2Fx"}
    project.lint("--write-baseline", "old.json", "--cache-dir", "cache", status=0, **here)
    assert project.json("--cache-dir", "cache", **here)["summary"]["files_cached"] == 1
    project.lint("--fix", "-o", "out.txt", status=1, **here)
    assert project.read("feature%2Fx/a.cu") == FIXED and "warning" in project.read("feature%2Fx/out.txt")


def test_a_hard_link_is_kept(project):
    path = project.write("a.cu", UNCHECKED)
    os.link(path, project.root / "b.cu")
    project.lint("--fix", status=1)
    assert project.read("a.cu") == FIXED and path.samefile(project.root / "b.cu")
    assert sorted(os.listdir(project.root)) == ["a.cu", "b.cu"]


STDIO = "#include <stdio.h>\n"
LAUNCH = f"{KERNEL}void run(int *p) {{ k<<<1, 32>>>(p); }}\n"


@pytest.mark.parametrize("text", [
    "// Licence\n@{}", '#include "stdafx.h" // first\n@// About k\n{}', "#define _GNU_SOURCE 1\n@{}",
    "#ifndef _XOPEN_SOURCE\n#define _XOPEN_SOURCE 700\n#endif\n@{}", "#ifdef DEBUG\n#include <stdio.h>\n#endif\n@{}",
    "#if 0\n#include <cstdio>\n#endif\n@{}", "#pragma once\n@{}", "#ifndef GUARD\n#define GUARD\n@{}#endif\n",
    "#if !OFF\n#include <cstdio>\n{}#endif\n", "#include <cstdlib>\n@#define abs(x) 0\n{}",
    '@extern "C" {{\n#include "stdafx.h"\n}}\n{}',
    '#include "stdafx.h"\n@namespace app {{\n#include "stdafx.h"\n{}}}\n',
    '#ifdef OTHER\n#include "stdafx.h"\nint other() {{ return 1; }}\n#endif\n@{}'])
def test_where_an_include_goes(project, text):
    project.write("stdafx.h", "")
    project.write("a.cu", text.format(LAUNCH).replace("@", ""))
    project.lint("--fix", status=1)
    assert project.read("a.cu").partition(KERNEL)[0] == text.format(LAUNCH).replace("@", STDIO).partition(KERNEL)[0]
    assert project.found() == []


def test_no_include_goes_into_a_file_that_is_included_in_a_namespace(project):
    project.write("launch.cuh", f"inline {LAUNCH.removeprefix(KERNEL)}")
    project.write("a.cu", f'{KERNEL}#include "launch.cuh"\nvoid top(int *p) {{ run(p); }}\n')
    assert STDIO in project.lint("--diff").stdout
    project.write("b.cu", f'{KERNEL}namespace app {{\n#include "launch.cuh"\n}}\nvoid go(int *p) {{ app::run(p); }}\n')
    assert project.lint("--diff", status=1).stdout == ""


@pytest.mark.parametrize("header, flags", [("torch/csrc/stable/tensor.h", []),
                                           ("torch/extension.h", ["--extra-arg=-DTORCH_TARGET_VERSION=1"])])
def test_a_fix_brings_no_c10_into_the_stable_abi(project, header, flags):
    project.write("a.cu", f"#include <{header}>\n{KERNEL}void run(torch::stable::Tensor t) {{\n"
                  "  k<<<dim3(1, t.size(0)), 32>>>(static_cast<int *>(t.data_ptr()));\n}\n")
    project.lint("--fix-notes", "--checks=cuda-risk-*", *flags, status=1)
    fixed = project.read("a.cu")
    assert "cudaPeekAtLastError" in fixed
    assert not any(word in fixed for word in ("c10", "C10", "ATen", "at::", " TORCH_CHECK"))


def test_a_fix_that_leaves_its_finding_is_dropped(project):
    text = f"#define LOOK(x) ((x) != cudaSuccess)\n{LAUNCH}"
    project.write("a.cu", text)
    project.write(".clang-tidy", "CheckOptions: {ErrorCheckMacro: LOOK}")
    said = project.lint("--fix", status=1).stderr
    assert project.read("a.cu") == text and "the finding would stay" in said and "1 finding remains" in said


@pytest.mark.parametrize("macro, harm", [("((x) != cudaSuccess)", "would stay"), ("(x).fail()", "add an error")])
def test_fixes_that_all_fail_share_their_trial(project, macro, harm):
    launches = "".join(f"void run{index}(int *p) {{ k<<<1, 32>>>(p); }}\n" for index in range(300))
    project.write("a.cu", f"#define LOOK(x) {macro}\n{KERNEL}{launches}")
    project.write(".clang-tidy", "CheckOptions: {ErrorCheckMacro: LOOK}")
    project.env["LAUNCHLINT_DEBUG"] = "nothing"
    said = project.lint("--fix", status=1).stderr
    assert said.count(harm) == 300 and said.count(" ms /") == 2
