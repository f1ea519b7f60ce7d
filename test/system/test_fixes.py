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
    assert project.read("a.cu").startswith("a.cu:5:3: warning")


def test_a_launch_in_a_macro_or_a_lambda_is_fixed_so_that_it_compiles(project):
    project.write("a.cu", f"{KERNEL}#define GO(p) k<<<1, 32>>>(p)\n"
                  "void a(int *p, bool b) { if (b) GO(p); else k<<<2, 32>>>(p); }\n"
                  "void b(int *p) { auto go = [&] { return k<<<1, 32>>>(p); }; go(); }\n"
                  "void c(int *p, int n) { switch (n) { case 1: k<<<1, 32>>>(p); break; default: k<<<2, 32>>>(p); } }\n"
                  "void d(int *p) { do k<<<1, 32>>>(p); while (*p); }\n")
    project.lint("--fix")
    fixed = project.read("a.cu")
    assert fixed.count("cudaPeekAtLastError") >= 5
    project.assert_compiles("a.cu")
    project.lint("--fix")
    assert project.read("a.cu") == fixed


def test_a_fix_that_adds_an_error_or_a_finding_is_dropped_alone(project):
    project.write("a.cu", f"{KERNEL}__global__ void tiled(int *p) {{\n"
                  "  extern __shared__ int s[]; s[threadIdx.y * 6 + threadIdx.x] = 0; p[0] = s[0];\n}\n"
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
