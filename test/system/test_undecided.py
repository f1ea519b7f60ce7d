"""A launch's sizes and its error are each a fault, fine or undecided, and code that did not parse is read as text."""
import pytest

from support import CHECK, KERNEL, source


def op(project, after="", block="256", before=""):
    """The launch is on line 6."""
    project.write("op.cu", f"{CHECK}{KERNEL}{before}\nvoid op(int *p, int n) {{\n"
                  f"  k<<<1, {block}>>>(p);\n  {after}\n}}\n")


def verdicts(project, *arguments):
    result = project.json(*arguments)
    return ([found["check"].removeprefix("cuda-launch-") for found in result["findings"]],
            [entry["question"] for entry in result["undecided"]])


FAULT, FINE, UNDECIDED = (["unchecked-error"], []), ([], []), ([], ["error"])


@pytest.mark.parametrize("after, expected", [
    ("", FAULT),
    ("CHECK(cudaGetLastError());", FINE),
    ("somelib::Timer timer; timer.stop();", FAULT),
    ("log_progress(n);", FAULT),
    ("SOMELIB_CHECK_LAUNCH();", UNDECIDED),
    ("SOMELIB_TRY(cudaGetLastError());", UNDECIDED),
])
def test_what_follows_the_launch(project, after, expected):
    op(project, after)
    assert verdicts(project) == expected


@pytest.mark.parametrize("definition, expected", [
    ("#define VERIFY_STATUS() if (cudaGetLastError()) abort()", FINE),
    ("#define VERIFY_STATUS() cudaDeviceSynchronize()", FAULT),
])
def test_an_unresolved_name_is_judged_by_the_projects_definition(project, definition, expected):
    op(project, "VERIFY_STATUS();")
    project.write("not_included.h", definition + "\n")
    assert verdicts(project) == expected


@pytest.mark.parametrize("after, expected", [("", FAULT), ("CHECK(cudaGetLastError());", FINE)])
def test_a_caller_that_did_not_parse_is_judged_by_its_text(project, after, expected):
    op(project)
    project.write("caller.cpp", f"#include <cuda_runtime.h>\n#include <somelib.h>\n{CHECK}void op(int *, int);\n"
                  f"void call(somelib::Buffer buffer) {{ op(buffer.data(), buffer.size()); {after} }}\n")
    assert verdicts(project) == expected


@pytest.mark.parametrize("after, expected", [("", FAULT), ("CHECK(cudaGetLastError());", FINE)])
def test_a_call_through_a_table(project, after, expected):
    op(project)
    project.write("table.cpp", f"#include <cuda_runtime.h>\n{CHECK}void op(int *, int);\n"
                  f"void (*table[])(int *, int) = {{op}};\nvoid call(int which) {{ table[which](0, 1); {after} }}\n")
    assert verdicts(project) == expected


@pytest.mark.parametrize("binding", ['PYBIND11_MODULE(ops, m) { m.def("op", &op); }',
                                     'TORCH_LIBRARY(ops, m) { m.def("op", op); }'])
def test_a_binding_checks_nothing(project, binding):
    op(project)
    project.write("bind.cpp", f"#include <torch/extension.h>\nvoid op(int *, int);\n{binding}\n")
    assert verdicts(project) == FAULT


@pytest.mark.parametrize("block, before, expected", [
    ("n", "", []),
    ("threads()", "int threads();", ["sizes"]),
    ("somelib::threads(n)", "", ["sizes"]),
    ("threads() > 8 ? 64 : 32", "int threads();", []),
])
def test_sizes_from_an_input_are_fine_and_lost_ones_are_not(project, block, before, expected):
    op(project, "CHECK(cudaGetLastError());", block, before)
    assert verdicts(project) == ([], expected)


def test_every_output_says_so(project):
    op(project, "SOMELIB_CHECK_LAUNCH();", "threads()", "#include <somelib.h> // int threads();")
    result = project.json()
    assert [(entry["file"], entry["line"], entry["column"], entry["question"]) for entry in result["undecided"]] == [
        ("op.cu", 6, 3, "sizes"), ("op.cu", 6, 3, "error")]
    assert "SOMELIB_CHECK_LAUNCH" in result["undecided"][1]["reason"] and result["summary"]["undecided"] == 1
    summary = project.lint(status=0).stderr
    assert "no findings in 1 launch analysed, 1 of them undecided" in summary
    assert "1 for code that did not parse" in summary and "after `-- -I`: somelib.h" in summary
    for form in ("sarif", "github"):
        assert "error undecided: 'SOMELIB_CHECK_LAUNCH'" in project.lint(f"--format={form}").stdout
    report = project.lint("report").stdout
    assert "error undecided: " in report and "sizes undecided: " in report and "checked by" not in report


def test_require_decided(project):
    op(project, "SOMELIB_CHECK_LAUNCH();")
    project.lint("--require-complete", status=0)
    project.lint("--require-decided", status=1)
    project.lint("--require-decided", "--checks=-cuda-launch-unchecked-error", status=0)
    project.write("op.cu", project.read("op.cu").replace(">>>(p);", ">>>(p); // NOLINT"))
    project.lint("--require-decided", status=0)


def test_a_launch_that_was_not_analysed_is_undecided_on_both_questions(project):
    project.write("op.cu", f"{KERNEL}static int once = (k<<<1, 2048>>>(nullptr), 1);\n")
    assert verdicts(project) == ([], ["sizes", "error"])
    assert "initialiser" in project.json()["not_analysed"][0]["reason"]


def test_a_loop_that_cannot_be_followed_still_ends(project):
    op(project, "for (int i = 0; i < 100000; ++i) { int j = i; while (p[j] != 0) ++j; p[i] = j; }")
    assert verdicts(project) == FAULT


@pytest.mark.parametrize("line", ["somelib::trace(p);", "#if TRACE\n  printf(\"here\");\n#endif"])
def test_one_line_does_not_hide_the_rest_of_a_kernel(project, line):
    project.write("op.cu", "__global__ void sum(int *p) {\n  __shared__ int part[128];\n"
                  f"  part[threadIdx.x] = p[threadIdx.x];\n{line}\n  *p = 0;\n}}\n"
                  "void op(int *p) { sum<<<1, 256>>>(p); }\n")
    assert verdicts(project, "--checks=-cuda-launch-unchecked-error") == (["shared-overrun"], [])


def test_the_fix_uses_the_librarys_check(project):
    project.write("op.cu", "#include <torch/extension.h>\n" + source(256, checked=False).removeprefix(CHECK))
    project.lint("--fix")
    assert "C10_CUDA_KERNEL_LAUNCH_CHECK();" in project.read("op.cu")
    assert verdicts(project) == FINE
    project.run(*project.clang_command("op.cu"), "-fsyntax-only", status=0)


@pytest.mark.parametrize("flag, expected", [("-arch=sm_70", FINE), ("-gencode arch=compute_70,code=sm_70",
                                                                    (["shared-memory"], []))])
def test_a_build_with_ptx_suits_newer_gpus(project, flag, expected):
    project.write("op.cu", CHECK + "__global__ void big() {}\nvoid op() {\n"
                  "  cudaFuncSetAttribute(big, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);\n"
                  "  big<<<1, 32, 150000>>>(); CHECK(cudaGetLastError());\n}\n")
    project.database({"op.cu": f"nvcc {flag} -c op.cu"})
    assert verdicts(project) == expected
    assert ("shared-memory" in project.tidy("--checks=-*,cuda-launch-*", "op.cu").stdout) == (expected != FINE)


@pytest.mark.parametrize("head, block, expected", [
    ("void op(LibArray *a)", "a->extent[0] * a->rows()", []),
    ("template <class T> void op(T a)", "a.shape(0) / 2", []),
    ("template <class T> void op(T a)", "T::threads", ["sizes"]),
    ("template <class T> void op(T a)", "a.rows() * T::threads", ["sizes"]),
])
def test_what_is_read_through_a_parameter_is_an_input_whatever_its_type(project, head, block, expected):
    project.write("op.cu", f"{CHECK}{KERNEL}{head} {{\n  int threads = {block};\n  k<<<1, threads>>>(nullptr);\n"
                  "  CHECK(cudaGetLastError());\n}\n")
    assert verdicts(project) == ([], expected)


def test_a_file_with_concepts_needs_no_flag(project):
    op(project, "CHECK(cudaGetLastError());", "twice(1024)",
       "template <class T> concept Small = sizeof(T) <= 4; int twice(Small auto n) { return 2 * n; }")
    assert verdicts(project) == (["block-limit"], [])


@pytest.mark.parametrize("called, expected", [("Layer<T>", FAULT), ("Model<T>", FINE), ("T", UNDECIDED)])
def test_a_dependent_call_of_a_name_that_two_classes_have(project, called, expected):
    project.write("net.h", "template <class T> struct Layer { void forward(); };\n"
                  "template <class T> struct Model { void forward(); };\n")
    project.write("net.cu", f'#include "net.h"\n{CHECK}{KERNEL}'
                  "template <class T> void Layer<T>::forward() { k<<<1, 32>>>(nullptr); }\n"
                  "template <class T> void Model<T>::forward() { Layer<T>().forward(); CHECK(cudaGetLastError()); }\n"
                  "template struct Layer<float>;\ntemplate struct Model<float>;\n")
    project.write("user.cpp", f'#include "net.h"\ntemplate <class T> void use({called} &net) {{ net.forward(); }}\n')
    assert verdicts(project) == expected


def test_an_unseen_call_leaves_the_inputs_in_an_object_alone(project):
    project.write("op.cu", f"{CHECK}{KERNEL}void note();\nstruct Op {{ int calls, threads; void run(); }};\n"
                  "void Op::run() { calls = 1; note(); k<<<1, threads>>>(nullptr); CHECK(cudaGetLastError()); }\n")
    assert verdicts(project) == FINE


def test_another_programs_broken_code_casts_no_doubt(project):
    main = "void start();\nint main() { start(); }\n"
    project.write("one/main.cu", source(256, checked=False, name="target") + main)
    project.write("two/main.cu", source(256) + "void start() { Queue queue = open(target); }\n" + main)
    assert verdicts(project) == FAULT


def test_a_loop_that_writes_through_a_new_pointer_each_time_settles(project):
    op(project, "for (int i = 0; i < n; ++i) *next() = i; CHECK(cudaGetLastError());", before="int *next();")
    result = project.json()
    assert result["findings"] == result["undecided"] == [] and "widening-rounds" not in result["summary"]["budgets"]


@pytest.mark.parametrize("use, launches", [("TWICE(k<<<1, 32>>>(p));", 1), ("TWICE(GO(32));", 1), ("BOTH;", 2)])
def test_a_launch_counts_once_where_it_is_written(project, use, launches):
    project.write("op.cu", f"{KERNEL}#define TWICE(...) __VA_ARGS__; __VA_ARGS__\n#define GO(n) k<<<1, n>>>(p)\n"
                  f"#define BOTH GO(32); GO(64)\nvoid op(int *p) {{ {use} }}\n")
    assert project.json()["summary"]["launches"] == launches


def test_a_binding_through_a_headers_adapter_checks_nothing(project):
    op(project)
    project.write("adapt.h", "template <auto Op> struct Adapter { static void call(int n) { Op(nullptr, n); } };\n"
                  "template <auto Op> inline constexpr auto adapted = &Adapter<Op>::call;\n")
    project.write("bind.cpp", '#include <torch/extension.h>\n#include "adapt.h"\nvoid op(int *, int);\n'
                  "void entry(int *p, int n) { op(p, n); }\n"
                  'TORCH_LIBRARY(ops, m) { m.impl("op", adapted<&entry>); }\n')
    assert verdicts(project) == FAULT


def test_restrict_on_one_declaration_is_the_same_function(project):
    op(project)
    project.write("caller.cpp", f"#include <cuda_runtime.h>\n{CHECK}void op(int *__restrict__, int);\n"
                  "void call() { op(0, 1); CHECK(cudaGetLastError()); }\n")
    assert verdicts(project) == FINE


def test_a_case_whose_label_did_not_parse_is_still_reached(project):
    project.write("a.cu", f"{KERNEL}void op(int *p, int mode) {{\n  switch (mode) {{\n"
                  "  case SOMELIB_FAST:\n    k<<<1, 32>>>(p);\n    break;\n"
                  "  case SOMELIB_SLOW:\n    k<<<1, 2048>>>(p);\n    break;\n  default:\n    throw 1;\n  }\n}\n")
    assert project.found() == [("a.cu", 5, "unchecked-error"), ("a.cu", 8, "unchecked-error")]
    (doubt,) = project.json()["undecided"]
    assert doubt["line"] == 8 and doubt["reason"].startswith("cuda-launch-block-limit may apply")


@pytest.mark.parametrize("after, expected", [("", FAULT), ("CHECK(cudaGetLastError());", FINE)])
def test_the_error_of_a_launch_that_no_run_reaches_is_judged_by_the_text(project, after, expected):
    project.write("a.cu", f"{CHECK}{KERNEL}enum Mode {{ Fast }};\nvoid op(int *p, Mode mode) {{\n"
                  f"  switch (mode) {{ case Fast: break; default: k<<<1, 32>>>(p); }}\n  {after}\n}}\n")
    assert verdicts(project) == expected


def test_a_launch_in_a_late_round_of_a_loop_leaves_its_error(project):
    project.write("a.cu", f"{KERNEL}void op(int *p, int n) {{\n"
                  "  for (int i = 0; i < n; i++)\n    if (i > 5 && p[i]) { k<<<1, 32>>>(p); break; }\n}\n")
    assert verdicts(project) == FAULT


def test_cpplints_comment_silences_nothing(project):
    project.write("a.cu", f"{KERNEL}void op(int *p) {{\n  k  // NOLINT_NEXT_LINE(whitespace/operators)\n"
                  "    <<<1, 32>>>(p);\n}\n")
    assert verdicts(project) == FAULT


@pytest.mark.parametrize("code, expected", [
    ("int n; if (flag) n = *p; k<<<n, 32>>>(p);", []),
    ("int n = somelib::count<int>(p); k<<<n, 32>>>(p);", ["sizes"]),
    ("k<<<std::remove(p, p + 9, 0) - p, 32>>>(p);", []),
    ("std::vector<int> all; fill(all); k<<<all.size(), 32>>>(p);", []),
    ("if (flag > 1) op(p, flag / 2); k<<<flag, 32>>>(p);", []),
])
def test_run_time_values_leave_nothing_undecided(project, code, expected):
    project.write("a.cu", f"#include <algorithm>\n#include <vector>\n{CHECK}{KERNEL}void fill(std::vector<int> &);\n"
                  f"static void op(int *p, int flag) {{ {code} CHECK(cudaGetLastError()); }}\n"
                  "void run(int *p) { op(p, *p); }\n")
    assert verdicts(project) == ([], expected)


LARGE = "  p[0] = p[1] * p[2] + p[3];\n" * 60


@pytest.mark.parametrize("file", ["op.cu", "other.cpp"])
def test_a_size_from_a_large_function(project, file):
    helper = f"int threads(int *p) {{\n{LARGE}  return 2048;\n}}"
    op(project, "CHECK(cudaGetLastError());", "threads(p)", helper if file == "op.cu" else "int threads(int *);")
    project.write("other.cpp", "" if file == "op.cu" else helper)
    assert verdicts(project) == (["block-limit"], [])


def test_a_loop_keeps_the_members_that_it_does_not_write(project):
    project.write("a.cu", f"{CHECK}{KERNEL}struct Plan {{ int size, sum; }};\nvoid op(int *p, Plan plan) {{\n"
                  "  for (int i = 0; i < 5000; i++) if (i > 100) plan.sum += i;\n"
                  "  k<<<plan.size, 32>>>(p); CHECK(cudaGetLastError());\n}\n")
    assert verdicts(project) == FINE


@pytest.mark.parametrize("passes_on", [False, True])
def test_a_caller_that_cannot_be_analysed_leaves_the_launch_undecided(project, passes_on):
    project.write("op.cu", f"{KERNEL}void op(int *p, int threads) {{ k<<<1, threads>>>(p); }}\n")
    callee = "wrap" if passes_on else "op"
    project.write("wrap.cpp", "void op(int *, int);\nvoid wrap(int *p, int n) { op(p, n); }\n" * passes_on)
    project.write("caller.cpp", f"void {callee}(int *, int);\nvoid run(int *p) {{ {callee}(p, 32); }}\n"
                  "#pragma clang __debug crash\n")
    data = project.json(status=0)
    assert data["findings"] == data["errors"] == []
    assert [entry["question"] for entry in data["undecided"]] == ["sizes", "error"]
    assert all("caller.cpp, which could not be analysed" in entry["reason"] for entry in data["undecided"])
    assert "crashed" in project.lint("op.cu", "caller.cpp", status=2).stderr


@pytest.mark.parametrize("parameter, expected", [("int", (["block-limit"], [])), ("int &", ([], ["sizes"]))])
def test_a_dependent_call_changes_only_what_it_takes_by_reference(project, parameter, expected):
    project.write("a.cu", f"{CHECK}{KERNEL}template <class T> void fill({parameter}, T *);\n"
                  "template <class T> void op(T *data, int *p) {\n  int threads = 2048;\n  fill(threads, data);\n"
                  "  k<<<1, threads>>>(p);\n  CHECK(cudaGetLastError());\n}\n")
    assert verdicts(project) == expected


def test_a_count_of_an_unknown_type_is_not_said_to_have_64_bits(project):
    project.write("a.cu", '#include "absent.h"\n'
                  "__global__ void k(float *p, int n) { int i = blockIdx.x * 256 + threadIdx.x; "
                  "if (i < n) p[i] = 0; }\n"
                  "void run(float *p, const Blob *top) {\n  const int n = top->count();\n"
                  "  k<<<(n + 255) / 256, 256>>>(p, n);\n}\n")
    assert project.found("--checks=-*,cuda-risk-index-overflow") == []
    assert project.found("--checks=-*,cuda-risk-maybe-empty") == [("a.cu", 5, "maybe-empty")]


@pytest.mark.parametrize("launch", ["k<<<1, size>>>(p)", "const int twice = 2 * size; k<<<1, twice>>>(p)",
                                    "[&] { k<<<1, size>>>(p); }()", "with<size>(p)"])
def test_an_instances_constant_that_did_not_parse_is_not_zero(project, launch):
    project.write("a.cu", f"{KERNEL}template <int N> void with(int *p) {{ k<<<1, N>>>(p); }}\n"
                  f"template <class T> void run(int *p) {{\n  const int size = 4 * absent;\n  {launch};\n}}\n"
                  "void top(int *p) { run<float>(p); }\n")
    assert project.found("--checks=-cuda-launch-unchecked-error") == []
    assert project.json()["undecided"]


def test_a_templates_member_is_an_input_after_another_was_handed_away(project):
    project.write("a.cu", f"{CHECK}{KERNEL}template <class T> struct Layer {{ int axis, count; void run(T *in); }};\n"
                  "template <class T> void Layer<T>::run(T *in) {\n"
                  "  in->shape(axis); k<<<count, 32>>>(nullptr); CHECK(cudaGetLastError());\n}\n")
    assert verdicts(project) == FINE
