"""Launches share a check, and the fixes of one launch share its braces."""
import re

import pytest

from support import CHECK, KERNEL

HEAD = (f"{CHECK}#include <cstdio>\n{KERNEL}void other();\n#define GO(n) do {{ k<<<n, 32>>>(p); }} while (0)\n"
        "#define RUN(...) __VA_ARGS__()\nvoid use() { CHECK(cudaDeviceSynchronize()); }\n")
# @ is a launch, and $ the place of a check.
CHOICES = [
    "if (n == 1) @ else if (n == 2) @ else if (n == 3) @ else if (n == 4) @ else @ $",
    "if (n) { other(); @ } else { if (n > 1) @ else @ } $ other();",
    "if (n) { if (n > 1) @ else @ $ }",
    "switch (n) { case 0: @ break; case 1: { @ break; } case 2: return; default: @ } $",
    'switch (n) { case 0: GO(1); break; case 1: GO(2); break; default: puts("?"); } $',
    "RUN([&] { if (n) @ else @ $ });",
    "if (n) { @ $ return; } else if (*p) @ else @ $",
    "if (n) { @ $ other(); } else { @ $ }",
    "if (n) { @ $ } else if (*p) { @ $ } else { other(); }",
    "for (; *p; ++p) if (n) { @ $ } else { @ $ }",
    "if (n) { @ $ }\n#ifdef OTHER\nelse if (*p) other();\n#endif\nelse { @ $ }",
    "if (n) { @ $ } else if (*p) { @ $ }\n#ifdef OTHER\nelse other();\n#endif\n",
]


def fix(project, front_end, flag, checks="cuda-launch-*"):
    if front_end == "command":
        assert "was skipped" not in project.lint(flag, f"--checks={checks}", status=1).stderr
    else:
        project.tidy(f"--checks=-*,{checks}", flag, "a.cu", status=0)
    return project.read("a.cu")


def tokens(text):
    return "".join(text.split())


@pytest.mark.parametrize("front_end", ["command", "plugin"])
def test_one_check_follows_a_choice_of_launches_where_that_is_right(project, front_end):
    text = HEAD + "".join(f"void f{index}(int *p, int n) {{\n  {body}\n}}\n" for index, body in enumerate(CHOICES))
    text = text.replace("@", "k<<<1, 32>>>(p);")
    project.write("a.cu", text.replace("$", ""))
    expected = text.replace("$", "CHECK(cudaGetLastError());")
    assert tokens(fix(project, front_end, "--fix")).split("void") == tokens(expected).split("void")
    assert project.found() == []


def test_a_check_that_needs_a_variable_of_its_arm_stays_there(project):
    arm = "{ int code = 1; MUST(cudaMemset(p, 0, 4)); k<<<1, 32>>>(p); }"
    project.write("a.cu", f"#include <cstdlib>\n#define MUST(x) do {{ if (x) std::exit(code); }} while (0)\n{KERNEL}"
                  f"void run(int *p, int n) {{ if (n) {arm} else {arm} }}\n")
    assert fix(project, "command", "--fix").count("MUST(cudaGetLastError());") == 2


RISKS = "cuda-launch-*,cuda-risk-unbounded,cuda-risk-maybe-empty"
LAUNCH = "k<<<dim3(1, n), 32>>>(p);"
GUARDED = f"assert(n <= 65535); if (n > 0) {LAUNCH}"
READ = "CHECK(cudaGetLastError());"
SHAPES = [(f"{LAUNCH}", f"{GUARDED} {READ}"), (f"if (p) {LAUNCH}", f"if (p) {{ {GUARDED} {READ} }}"),
          (f"if (p) {LAUNCH} else {LAUNCH}", f"if (p) {{ {GUARDED} }} else {{ {GUARDED} }} {READ}")]


def program(bodies):
    return "#include <cassert>\n" + HEAD + "".join(f"void f{index}(int *p, int n) {{\n  {body}\n}}\n"
                                                   for index, body in enumerate(bodies))


@pytest.mark.parametrize("front_end", ["command", "plugin"])
def test_all_the_fixes_of_one_launch_apply_in_one_run(project, front_end):
    before, after = map(program, zip(*SHAPES))
    project.write("a.cu", before)
    assert tokens(fix(project, front_end, "--fix-notes", RISKS)).split("void") == tokens(after).split("void")
    assert project.found(f"--checks={RISKS}") == []


def test_the_plugins_safe_fixes_do_not_need_the_others(project):
    project.write("a.cu", program(before for before, _ in SHAPES))
    assert "assert(" not in fix(project, "plugin", "--fix", RISKS) and project.found() == []
    project.assert_compiles("a.cu")


def test_each_fix_in_the_json_stands_alone(project):
    text = program([SHAPES[1][0]])
    project.write("a.cu", text)
    fixes = [each["fix"]["edits"] for each in project.json(f"--checks={RISKS}")["findings"]]
    assert len(fixes) == 3
    for first, last in fixes:
        assert first["text"].startswith("{ ") and last["text"].endswith(" }")
        assert text[first["offset"]:last["offset"]] == LAUNCH


def test_a_guard_is_one_statement_that_shows_its_values(project):
    project.write(".clang-format", "DisableFormat: true\n")
    project.write("a.cu", "#include <torch/extension.h>\n__global__ void k(float *) {}\n"
                  "__global__ void add(float *a, float *b, int n) { if (threadIdx.x < n) b[threadIdx.x] = "
                  "a[threadIdx.x]; }\n"
                  "void rows(torch::Tensor t, int n) {\n  k<<<dim3(1, (n + 1) / 2), 32>>>(t.data_ptr<float>());\n}\n"
                  "void both(torch::Tensor a, torch::Tensor b) {\n"
                  "  add<<<1, 32>>>(a.data_ptr<float>(), b.data_ptr<float>(), a.numel());\n}\n")
    text = fix(project, "command", "--fix-notes", "-cuda-*,cuda-risk-unbounded,cuda-risk-strided-tensor")
    assert re.findall(r"TORCH_CHECK\((.*)\);", text) == [
        '((n + 1) / 2) <= 65535, "too large for this launch: n is ", n, " (at most 131070)"',
        'a.is_contiguous() && b.is_contiguous(), "the kernel needs a.is_contiguous() and b.is_contiguous(); '
        'a.is_contiguous() is ", a.is_contiguous(), ", b.is_contiguous() is ", b.is_contiguous()']
