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
    assert project.read("run.cuh").count("cudaGetLastError") == 1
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
    assert fixed.count("cudaGetLastError") >= 5
    project.assert_compiles("a.cu")
    project.lint("--fix")
    assert project.read("a.cu") == fixed
