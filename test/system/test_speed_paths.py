"""Every short cut gives the findings of a full parse."""
import concurrent.futures

import pytest

from support import CHECK, KERNEL, source

HEADERS = '#include <iostream>\n#include <vector>\n#include "size.h"\n#include "late.h"\n'


@pytest.fixture
def several(repository):
    repository.write("size.h", "constexpr int kThreads = 2048;\n")
    repository.write("shared.cuh", f"namespace shared {{ static {KERNEL}"
                     "template <int N> void go(int *p) { k<<<1, 4096>>>(p); k<<<1, N>>>(p); } }\n")
    for index in range(6):
        repository.write(f"{index}.cu", HEADERS + '#include "shared.cuh"\n' +
                         source("kThreads" if index % 2 else "LATE", name=f"run{index}") +
                         f"void use{index}(int *p) {{ shared::go<{2000 + index}>(p); }}\n")
    return repository


def agreed(project, *flags):
    full = project.json("--full-parse", "--no-cache", *flags)["findings"]
    assert project.json("--no-cache", *flags)["findings"] == full
    assert project.json(*flags)["findings"] == full
    again = project.json(*flags)
    assert again["findings"] == full and again["summary"]["files_parsed"] == 0
    return len(full)


def test_fast_cached_and_full_agree_through_changes(several):
    first = agreed(several)
    several.write("size.h", "constexpr int kThreads = 1024;\n")
    assert agreed(several) == first - 3
    several.write("late.h", "#ifndef LATE\n#define LATE 0\n#endif\n")
    assert agreed(several) == first
    assert agreed(several, "--exclude=[1-5].cu", "--checks=cuda-risk-*") > 0
    assert len(several.found("--", "-DLATE=32")) == first - 3
    several.write(".clang-tidy", "CheckOptions: {TargetArch: sm_13}\n")
    assert agreed(several) == first + 3


def test_a_damaged_cache_is_rebuilt(several):
    expected = several.found("--cache-dir=../kept")
    for damage in (lambda data: data[:len(data) // 2], lambda data: data.replace(b"2048", b"1234"), lambda data: b""):
        for entry in (several.scratch / "kept").iterdir():
            entry.write_bytes(damage(entry.read_bytes()))
        result = several.lint("--cache-dir=../kept", status=1)
        assert "1234" not in result.stdout and several.found("--cache-dir=../kept") == expected


def test_concurrent_runs_share_a_small_cache(several):
    expected = several.found("--no-cache")
    assert not (several.scratch / "cache").exists()
    several.env["LAUNCHLINT_CACHE_MIB"] = "1"
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: several.found(), range(3))) == [expected] * 3
    assert sum(entry.stat().st_size for entry in (several.scratch / "cache/launchlint").iterdir()) <= 1 << 20


@pytest.mark.parametrize("count", [2, 5])
def test_shards_add_up(several, count):
    parts = [several.found(f"--shard={index + 1}/{count}") for index in range(count)]
    assert sorted(sum(parts, [])) == sorted(several.found()) and sum(map(bool, parts)) > 1


def test_a_finding_that_only_some_includers_cause_is_in_one_shard(repository):
    repository.write("go.cuh", f"static {KERNEL}static void go(int *p) {{ k<<<1, THREADS>>>(p); }}\n")
    for index in range(12):
        repository.write(f"{index:02}.cu", f'#define THREADS {2048 if index > 2 else 32}\n#include "go.cuh"\n'
                         f"cudaError_t use{index}(int *p) {{ go(p); return cudaGetLastError(); }}\n")
    parts = [repository.found(f"--shard={index + 1}/4") for index in range(4)]
    assert sum(parts, []) == repository.found() == [("go.cuh", 2, "block-limit")]


def test_the_cache_follows_a_moved_checkout(several):
    several.write("op.cu", f"{KERNEL}void op(int *p, int n) {{ k<<<1, n>>>(p); }}\n")
    several.write("top.cpp", "void op(int *, int);\nvoid top(int *p) { op(p, 2048); }\n")
    before = several.json()
    several.root = several.root.rename(several.scratch / "a longer name")
    after = several.json()
    assert after["findings"] == before["findings"] and after["summary"]["files_parsed"] == 0
    several.write("size.h", "constexpr int kThreads = 1024;\n")
    assert agreed(several) == len(before["findings"]) - 3


@pytest.mark.parametrize("call", ["Op0 op; op.forward(&n);", "Op0 op; op.forward(p);"])
def test_methods_of_other_classes_are_not_read(repository, call):
    for index in range(6):
        repository.write(f"op{index}.h", f"struct Op{index} {{ void forward(int *n); }};\n")
        repository.write(f"op{index}.cpp", f'#include "op{index}.h"\n'
                         f"void Op{index}::forward(int *n) {{ *n = 2048; }}\n")
    repository.write("a.cu", f'#include "op0.h"\n{KERNEL}void run(int *p) {{\n  int n = 2048;\n  {call}\n'
                     f"  k<<<1, n>>>(p);\n  {call.replace('op', 'after')}\n}}\n")
    result = repository.json("a.cu")
    assert sorted(each["check"] for each in result["findings"]) == ["cuda-launch-block-limit",
                                                                    "cuda-launch-unchecked-error"]
    assert result["summary"]["files_parsed"] == 2


def test_a_size_that_a_call_may_change_on_the_side_is_undecided(repository):
    repository.write("a.cu", f"{CHECK}{KERNEL}void note();\nint threads;\nvoid run(int *p) {{\n  threads = 64;\n"
                     "  note();\n  k<<<1, threads>>>(p);\n  CHECK(cudaGetLastError());\n}\n")
    assert "memory that 'note' may have changed" in repository.json("a.cu")["undecided"][0]["reason"]


def test_a_launch_in_a_macro_costs_only_the_files_that_use_it(repository):
    repository.write("go.h", "#include <cuda_runtime.h>\n"
                     "#define GO(n) cudaLaunchKernel(kernel, 1, n, nullptr, 0, nullptr)\n#define WIDE GO(2048)\n")
    for index in range(5):
        repository.write(f"idle{index}.cpp", f'#include "go.h"\nvoid idle{index}() {{}}\n')
    repository.write("a.cpp", '#include "go.h"\ncudaError_t run(void *kernel) { return WIDE; }\n')
    result = repository.json()
    assert [each["check"] for each in result["findings"]] == ["cuda-launch-block-limit"]
    assert result["summary"]["files_parsed"] <= 2


def test_a_name_in_a_string_or_a_comment_is_no_call(repository):
    repository.write("a.cu", f"{KERNEL}void Test(int *p, int n) {{ k<<<1, n>>>(p); }}\n")
    repository.write("main.cpp", "void Test(int *, int);\nint main() { Test(0, 2048); }\n")
    for index in range(4):
        repository.write(f"{index}.cpp", f'/* Test (all) */\nconst char *say{index} = "Test passed";\n')
    result = repository.json("a.cu")
    assert len(result["findings"]) == 2 and result["summary"]["files_parsed"] == 2


@pytest.mark.parametrize("use", [
    "#include <thread>\nvoid start() { std::thread(work).join(); }",
    "#include <future>\nvoid start() { std::async(std::launch::async, &work).wait(); }",
    '#include <torch/script.h>\nstatic auto known = torch::RegisterOperators("own::work", &work);'])
def test_no_call_through_a_pointer_is_sought_for_a_thread_or_an_operator(repository, use):
    repository.write("a.cu", f"{KERNEL}void work() {{ k<<<1, 32>>>(0); }}\n")
    repository.write("start.cpp", f"void work();\n{use}\n")
    repository.write("other.cpp", f"#include <cuda_runtime.h>\n{CHECK}"
                     "void other(void (*step)()) { step(); CHECK(cudaGetLastError()); }\n")
    result = repository.json("a.cu")
    assert [each["check"] for each in result["findings"]] == ["cuda-launch-unchecked-error"]
    assert result["summary"]["files_parsed"] == 2


@pytest.mark.parametrize("use, parses", [("", 1), ("std::vector<Table<2048>> tables(1);", 2)])
def test_libraries_are_parsed_only_for_a_type_that_they_may_construct(project, use, parses):
    project.write("a.cu", f"#include <vector>\n{KERNEL}int broken = missing;\n"
                  f"template <int N> struct Table {{ Table() {{ k<<<1, N>>>(0); }} }};\n{use}\n")
    project.env["LAUNCHLINT_DEBUG"] = "none"
    result = project.lint("--no-toolkit")
    assert result.stderr.count("undeclared identifier 'missing'") == parses
    assert ("block-limit" in result.stdout) == bool(use)


def test_a_worker_outlasts_many_files_and_a_crash_costs_one(project):
    for index in range(120):
        project.write(f"{index}.cu", "#pragma clang __debug crash\n" * (index == 7) + source(name=f"run{index}"))
    result = project.lint("--no-toolkit", "-j1", status=2)
    assert result.stdout.count("[cuda-launch-block-limit]") == 119
    assert result.stderr.count("crashed") == 1 and "7.cu: the parser crashed" in result.stderr


def instances(statements, bad, dynamic=0):
    """Forty instances of a kernel, of which number `bad` writes past its shared array."""
    work = "".join(f"  p[threadIdx.x + {index}] += N * s[{index % 8}];\n" for index in range(statements))
    launches = "".join(f"  if (which == {n}) k<{n}><<<1, 32, {dynamic}>>>(p);\n" for n in range(40))
    return (f"template <int N> __global__ void k(int *p) {{\n  __shared__ int s[N == {bad} ? 16 : 32];\n"
            f"  s[threadIdx.x] = 0;\n  __syncthreads();\n{work}}}\nvoid run(int *p, int which) {{\n{launches}}}\n")


ONLY = "--checks=-*,cuda-launch-shared-overrun"


@pytest.mark.parametrize("statements, bad, found", [(2, 17, 1), (150, 39, 1), (150, 0, 1), (150, 17, 0)])
def test_of_a_large_kernel_the_instances_at_the_ends_are_read(project, statements, bad, found):
    project.write("a.cu", instances(statements, bad))
    answer = project.json(ONLY)
    assert len(answer["findings"]) == found
    assert ("kernel-instances" in answer["summary"]["budgets"]) == (statements == 150)
    assert len(project.found(ONLY, "--full-parse")) == 1


def test_an_instance_that_was_not_read_is_named_and_can_be_tried(project):
    project.write("a.cu", instances(150, 17, dynamic=64))
    assert any("kernel-instances" in each["reason"] for each in project.json()["undecided"])
    answer = project.json("try", "run", "which=17", status=1)
    assert [each["check"] for each in answer["findings"]] == ["cuda-launch-shared-overrun"]
    assert answer["launches"][0]["shared_bytes"] == 16 * 4 + 64


UNCHECKED_OP = KERNEL + "void op(int *p) { k<<<1, 32>>>(p); }\n"
READER = "#include <cuda_runtime.h>\n" + CHECK


def test_only_what_can_follow_a_launch_is_read_for_its_error(project):
    project.write("op.cu", UNCHECKED_OP)
    project.write("other.cpp", "void other(int *) {}\n")
    project.write("graph.cpp", READER + "void op(int *), other(int *);\nvoid graph(int *p, int which) {\n"
                  "  if (which == 0) op(p);\n  else other(p);\n  CHECK(cudaGetLastError());\n}\n")
    result = project.json("op.cu")
    assert result["findings"] == [] and result["summary"]["files_parsed"] == 2


def test_a_loop_brings_an_earlier_call_after_the_launch(project):
    project.write("op.cu", UNCHECKED_OP)
    project.write("verify.cpp", READER + "void verify() { CHECK(cudaGetLastError()); }\n")
    project.write("graph.cpp", "void op(int *), verify();\nvoid graph(int *p) {\n"
                  "  for (int round = 0;; ++round) {\n    verify();\n    if (round == 2) return;\n    op(p);\n  }\n}\n")
    assert project.found("op.cu") == []
    project.write("verify.cpp", "void verify() {}\n")
    assert [check for _, _, check in project.found("op.cu")] == ["unchecked-error"]


@pytest.mark.parametrize("body, count", [("", 1), ("CHECK(cudaGetLastError());", 0)])
def test_a_method_is_not_sought_where_only_other_classes_define_its_name(project, body, count):
    project.write("stream.h", "struct Stream { void finish(); };\n")
    project.write("op.cu", f'#include "stream.h"\n{KERNEL}'
                  "void op(int *p, Stream &s) { k<<<1, 32>>>(p); s.finish(); }\n")
    project.write("stream.cpp", f'{READER}#include "stream.h"\nvoid Stream::finish() {{ {body} }}\n')
    project.write("layer.cpp", '#include "stream.h"\ntemplate <class T> struct Layer { Stream s; void finish(); };\n'
                  "template <class T> void Layer<T>::finish() {}\n")
    result = project.json("op.cu")
    assert len(result["findings"]) == count and result["summary"]["files_parsed"] == 2


@pytest.mark.parametrize("head, is_read", [("static", False), ("__device__", False), ("// static\n", True)])
def test_an_edit_does_not_affect_a_function_that_it_cannot_call(project, head, is_read):
    project.write("other.cu", source(256, name="other") + f"{head} void helper() {{}}\n")
    project.write("top.cpp", "void helper();\nvoid top() { helper(); }\n")
    assert (project.json("--affected", "top.cpp")["summary"]["files_parsed"] > 0) == is_read
