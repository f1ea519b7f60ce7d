"""What a change causes elsewhere, and what is new since a revision."""
import pytest

from support import CHECK, KERNEL, source

SIZE = "#pragma once\n#define THREADS {}\n"
USER = '#include "outer.h"\n' + source("THREADS")
OP = f"{CHECK}{KERNEL}void op(int *p, int n) {{\n  k<<<1, n>>>(p);\n  CHECK(cudaGetLastError());\n}}\n"
CALLER = "void op(int *, int);\nvoid {}(int *p) {{ op(p, {}); }}\n"


def commit(repository):
    repository.run("sh", "-c", "git add -A && git commit -qm change", status=0)


def test_a_header_affects_its_includers_and_nothing_else(repository):
    repository.write("size.h", SIZE.format(2048))
    repository.write("outer.h", '#include "size.h"\n')
    repository.write("a.cu", USER)
    repository.write("unrelated.cu", source(0, name="other"))
    repository.write("bystander.cu", '#include "size.h"\n' + source(4096, name="third"))
    assert repository.found("size.h") == []
    assert repository.found("--affected", "size.h") == [("a.cu", 6, "block-limit")]


@pytest.mark.parametrize("text", [
    "#define BLOCK (THREADS + 0)\n" + source("BLOCK"),
    "\n" + source("block").replace("  k<<<", "  dim3 block(THREADS);  k<<<"),
    "static int threads() { return THREADS; }\n" + source("threads()"),
    "\n" + source(512).replace("void k", "void __launch_bounds__(THREADS / 8) k")])
def test_a_headers_macro_is_followed_to_the_launch(repository, text):
    repository.write("size.h", SIZE.format(2048))
    repository.write("a.cu", '#include "size.h"\n' + text)
    assert len(repository.found("a.cu")) == 1
    assert repository.found("--affected", "size.h") == repository.found("a.cu")


def test_a_caller_affects_the_launch_that_it_calls(repository):
    repository.write("op.cu", OP)
    repository.write("bad.cpp", CALLER.format("bad", 2048))
    repository.write("good.cpp", CALLER.format("good", 256))
    assert repository.found("bad.cpp") == []
    assert repository.found("--affected", "bad.cpp") == [("op.cu", 5, "block-limit")]
    assert repository.found("--affected", "good.cpp") == []


def test_a_callee_affects_the_launch_that_uses_its_value(repository):
    repository.write("a.cu", "int threads();\n" + source("threads()"))
    repository.write("size.cpp", "int threads() { return 2048; }\n")
    assert repository.found("--affected", "size.cpp") == [("a.cu", 6, "block-limit")]


def test_a_caller_that_drops_its_check_affects_the_launch(repository):
    repository.write("op.cu", source(256, checked=False))
    caller = f"#include <cuda_runtime.h>\n{CHECK}void run(int *);\nvoid top(int *p) {{ run(p); @ }}\n"
    repository.write("top.cpp", caller.replace("@", "CHECK(cudaGetLastError());"))
    assert repository.found("--affected", "top.cpp") == []
    repository.write("top.cpp", caller.replace("@", ""))
    assert repository.found("--affected", "top.cpp") == [("op.cu", 5, "unchecked-error")]


@pytest.mark.parametrize("words", [("--extra-arg=-DTHREADS=2048", "a.cu"), ("a.cu", "--extra-arg", "-DTHREADS=2048"),
                                   ("--", "-DTHREADS=2048", "a.cu"), ("--", "-include", "size.h", "a.cu")])
def test_compiler_flags_leave_the_file_names_alone(repository, words):
    repository.write("size.h", SIZE.format(2048) if "size.h" in words else "")
    repository.write("a.cu", source("THREADS"))
    repository.write("b.cu", source(0, name="other"))
    assert repository.found(*words) == [("a.cu", 5, "block-limit")]


def test_since_reports_only_what_is_new(repository):
    repository.write("old.cu", source())
    repository.write("size.h", SIZE.format(256))
    repository.write("outer.h", '#include "size.h"\n')
    repository.write("a.cu", USER.replace("void run", "void user"))
    commit(repository)
    repository.lint("--since=HEAD", status=0)
    repository.write("old.cu", "// The old finding moves down.\n" + source())
    repository.write("size.h", SIZE.format(2048))
    repository.write("new.cu", source(0, name="fresh"))
    new = [("a.cu", 6, "block-limit"), ("new.cu", 5, "empty")]
    assert repository.found("--since=HEAD") == new
    commit(repository)
    assert repository.found("--since", "HEAD~1") == new and repository.found("--since=HEAD") == []
    assert repository.run("git", "status", "--porcelain").stdout == ""


def test_since_follows_a_renamed_file(repository):
    repository.write("old.cu", source())
    commit(repository)
    repository.run("git", "mv", "old.cu", "moved.cu", status=0)
    assert repository.found() and repository.found("--since=HEAD") == []


def test_since_sees_a_check_that_went_with_its_file(repository):
    repository.write("op.cu", source(256, checked=False))
    top = repository.write("top.cpp", f"#include <cuda_runtime.h>\n{CHECK}void run(int *);\n"
                           "void top(int *p) { run(p); CHECK(cudaGetLastError()); }\n")
    commit(repository)
    top.unlink()
    assert repository.found("--since=HEAD") == [("op.cu", 5, "unchecked-error")]


def test_since_names_a_bad_revision(repository):
    repository.write("a.cu", source())
    commit(repository)
    for revision in ("no-such-branch", "--output=x"):
        assert revision in repository.lint(f"--since={revision}", status=2).stderr
    assert not (repository.root / "x").exists()


def test_since_needs_git(project):
    project.write("a.cu", source())
    assert "git" in project.lint("--since=HEAD", status=2).stderr


BLOCK, GRID = source("THREADS"), source(256).replace("<<<1,", "<<<100000,")
# A source, another file, and that file's text when the source is clean and when it is not.
CAUSES = {
    "macro": (BLOCK, "CMakeLists.txt", "add_compile_definitions(THREADS={})\n", 256, 2048),
    "target": (GRID, "Makefile", "a.o: a.cu\n\tnvcc -arch=sm_{} -c a.cu\n", 35, 20),
    "included": ('#include "sizes.def"\n' + BLOCK, "sizes.def", "#define THREADS {}\n", 256, 2048),
    "above": ('#include "../sizes.h"\n' + BLOCK, "../sizes.h", "#define THREADS {}\n", 256, 2048),
    "arguments": (BLOCK, ".clang-tidy", "ExtraArgs: [-DTHREADS={}]\n", 256, 2048),
    "option": (GRID, ".clang-tidy", "CheckOptions: {{TargetArch: sm_{}}}\n", 35, 20),
    "excluded": (source(), ".clang-tidy", "CheckOptions: {{Exclude: {}.cu}}\n", "a", "b"),
    "included-launch": ('#include "launch.inc"\n', "launch.inc",
                        source("@").replace("{", "{{").replace("}", "}}").replace("@", "{}"), 256, 2048),
}


@pytest.mark.parametrize("cause", CAUSES)
def test_since_sees_what_a_full_run_of_each_commit_would(repository, cause):
    text, name, other, good, bad = CAUSES[cause]
    repository.write("old/a.cu", text)
    repository.write(f"old/{name}", other.format(good))
    commit(repository)
    repository.write(f"old/{name}", other.format(bad))
    commit(repository)
    assert len(repository.found()) == 1 and repository.found("--since=HEAD~1") == repository.found()
    repository.run("git", "mv", "old", "new", status=0)
    assert len(repository.found()) == 1 and repository.found("--since=HEAD") == []


def test_since_rewinds_a_database_that_the_build_files_made(repository):
    repository.write(".gitignore", "build\n")
    repository.write("a.cu", BLOCK)
    repository.write("CMakeLists.txt", "add_compile_definitions(THREADS=256)\n")
    commit(repository)
    repository.write("CMakeLists.txt", "add_compile_definitions(THREADS=2048)\n")
    repository.database({"a.cu": "nvcc -DTHREADS=2048 -c a.cu"})
    assert repository.found("--since=HEAD") == [("a.cu", 5, "block-limit")]
    commit(repository)
    repository.write("CMakeLists.txt", "add_compile_definitions(THREADS=2048 OTHER)\n")
    assert repository.found("--since=HEAD") == []


def test_since_looks_into_submodules(repository):
    repository.write("sizes/size.h", SIZE.format(256))
    repository.write("a.cu", '#include "sizes/size.h"\n' + BLOCK)
    repository.run("sh", "-c", "git init -q && git add -A && git commit -qm size", cwd="sizes", status=0)
    commit(repository)
    repository.write("sizes/size.h", SIZE.format(2048))
    assert repository.found("--since=HEAD") == [("a.cu", 6, "block-limit")]
    repository.run("git", "commit", "-qam", "size", cwd="sizes", status=0)
    commit(repository)
    assert repository.found("--since=HEAD~1") == [("a.cu", 6, "block-limit")]
    assert repository.found("--since=HEAD") == []


@pytest.mark.parametrize("link, target", [("size.h", "{}/size.h"), ("chosen", "{}")])
def test_since_sees_a_link_that_leads_elsewhere(repository, link, target):
    repository.write("small/size.h", SIZE.format(256))
    repository.write("large/size.h", SIZE.format(2048))
    repository.write("a.cu", f'#include "{link if link == "size.h" else "chosen/size.h"}"\n' + BLOCK)
    repository.run("ln", "-s", target.format("small"), link, status=0)
    commit(repository)
    repository.run("ln", "-sfn", target.format("large"), link, status=0)
    assert repository.found("--since=HEAD") == [("a.cu", 6, "block-limit")]


def test_since_tells_apart_renamed_files_with_the_same_launch(repository):
    for name in "a", "b":
        repository.write(f"old/{name}.cu", source())
    commit(repository)
    repository.run("git", "mv", "old", "new", status=0)
    assert repository.found("--since=HEAD") == []
    repository.write("new/c.cu", source())
    assert len(repository.found("--since=HEAD")) == 1


def test_since_compares_with_the_merge_base(repository):
    repository.write("mended.cu", source())
    repository.write("both.cu", source(256, name="other"))
    commit(repository)
    repository.run("git", "checkout", "-qb", "trunk", status=0)
    repository.write("mended.cu", source(256))
    repository.write("both.cu", source(name="other"))
    commit(repository)
    repository.run("git", "checkout", "-q", "-", status=0)
    repository.write("both.cu", source(name="other"))
    assert repository.found("--since=trunk") == [("both.cu", 5, "block-limit")]


def test_since_says_so_if_a_shallow_clone_has_no_merge_base(repository):
    repository.write("a.cu", source())
    commit(repository)
    repository.run("git", "branch", "trunk", status=0)
    repository.write("b.cu", source(0, name="other"))
    commit(repository)
    repository.run("git", "clone", "-q", "--depth=1", "--no-single-branch", repository.root.as_uri(), "../clone",
                   status=0)
    result = repository.lint("--since=origin/trunk", cwd="../clone", status=1)
    assert "shallow clone" in result.stderr and "1 not new" in result.stderr
