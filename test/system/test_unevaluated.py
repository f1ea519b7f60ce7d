"""A finding never rests on what was not evaluated, and common things are evaluated."""
import re

import pytest

from support import NVCC

HEADERS = "".join(f"#include <{name}>\n" for name in
                  "algorithm cstdio cstdlib cstring map memory optional regex set string unordered_map vector".split())
PRELUDE = f"""{HEADERS}
__global__ void k() {{}}
struct Config {{ int threads; bool wide; int width() const; void shrink(); }};
void shrink(Config *); bool fits(int); bool isDebug(); int pick(int);
#define LAUNCH(threads) k<<<1, threads>>>()
"""
TABLE = 'static const std::map<std::string, int> table{{"small", 256}, {"large", 2048}};'
# The parameters and the body of a function. No input makes one of these launch a bad block.
FINE = [
    ("", 'std::string mode = "small"; LAUNCH(mode == "large" ? 2048 : 256);'),
    ("", 'const char *mode = "small"; if (!strcmp(mode, "large")) LAUNCH(2048);'),
    ("std::string mode", 'int n = mode == "a" ? 2048 : 256; if (mode != "a") LAUNCH(n);'),
    ("", "Config c{2048, false}; int Config::*size = &Config::threads; c.*size = 256; LAUNCH(c.threads);"),
    ("", "Config c{0, false}; bool Config::*flag = &Config::wide; if (c.*flag) LAUNCH(2048);"),
    ("", "auto c = std::make_unique<Config>(); c->wide = false; LAUNCH(c->wide ? 2048 : 256);"),
    ("", "auto n = std::make_shared<int>(2048); auto same = n; *same = 256; LAUNCH(*n);"),
    ("", "bool *wide = new bool(false); if (*wide) LAUNCH(2048); delete wide;"),
    ("", "int *n = (int *)calloc(1, sizeof(int)); LAUNCH(*n ? 2048 : 256);"),
    ("", "Config *c = (Config *)malloc(sizeof(Config)); c->wide = false; LAUNCH(c->wide ? 2048 : 256);"),
    ("const Config &c", "int n = c.width() > 8 ? 2048 : 256; if (c.width() <= 8) LAUNCH(n);"),
    ("", "std::optional<int> n; LAUNCH(n ? 2048 : n.value_or(256));"),
    ("", "std::vector<int> all; all.push_back(1); LAUNCH(all.empty() ? 2048 : 256);"),
    ("", "struct { unsigned wide : 1; } flags{}; flags.wide = 2; LAUNCH(flags.wide ? 2048 : 256);"),
    ("const std::map<std::string, int> &m", 'if (m.count("a") && m.find("a") == m.end()) LAUNCH(2048);'),
    ("", "std::map<int, bool> wide{{1, false}, {1, true}}; if (wide[1]) LAUNCH(2048);"),
    ("", "std::map<int, int> size{{1, 2048}}; size[1] = 256; LAUNCH(size.at(1));"),
    ("int n", "static const std::set<int> known{64, 256}; if (known.count(n) && n > 256) LAUNCH(2048);"),
    ("std::string mode", f'{TABLE} if (mode != "large") LAUNCH(table.at(mode));'),
    ("Config *c", "if (c->threads <= 1024) return; shrink(c); LAUNCH(c->threads);"),
    ("int n", 'if (snprintf(nullptr, 0, "%d", n) + 1 <= 0) LAUNCH(2048);'),
    ("", "LAUNCH(std::max({512, 24}) * 2); LAUNCH(1 << std::min({11, 5}));"),
]
UNDECIDED = [
    ("", 'if (std::regex_match("small", std::regex("l.*"))) LAUNCH(2048);'),
    ("", "std::map<int, bool> wide{{1, false}}; wide.erase(2); if (wide[1]) LAUNCH(2048);"),
    ("int n", "std::map<int, int> size{{1, 256}}; size[n] = 512; if (size.at(1) < 256) LAUNCH(2048);"),
    ("", "std::map<int, int> size{{1, 256}, {2, 64}}; auto it = size.find(1); ++it; LAUNCH(it->second);"),
    ("", "std::set<int> seen; seen.insert(1); if (seen.size() > 1) LAUNCH(2048);"),
    ("std::map<int, int> &m", "m.clear(); if (m.count(1)) LAUNCH(2048);"),
    ("", "if (fits(2048)) LAUNCH(2048);"),
    ("", "if (isDebug()) LAUNCH(2048);"),
    ("", "if (pick(3) == 7) LAUNCH(2048);"),
    ("Config &c", "if (c.wide) return; c.shrink(); if (c.wide) LAUNCH(2048);"),
    ("", "union { int bits; float real; } u; u.real = 0; if (u.bits) LAUNCH(2048);"),
    ("float x", "if (x * x < 0) LAUNCH(2048);"),
]
FAULTY = [
    ("", 'std::string mode = "large"; LAUNCH(mode == "large" ? 2048 : 256);'),
    ("std::string mode", 'if (mode == "a") LAUNCH(2048);'),
    ("", "Config c{256, false}; int Config::*size = &Config::threads; c.*size = 2048; LAUNCH(c.threads);"),
    ("", "auto n = std::make_shared<int>(256); auto same = n; *same = 2048; LAUNCH(*n);"),
    ("const Config &c", "if (c.width() > 8) LAUNCH(2048);"),
    ("std::unordered_map<int, int> &m", "if (m.find(1) != m.end() && !m.count(2)) LAUNCH(2048);"),
    ("std::string mode", f"{TABLE} LAUNCH(table.at(mode));"),
    ("const char *mode", f"{TABLE} if (auto it = table.find(mode); it != table.end()) LAUNCH(it->second);"),
    ("", "std::unordered_map<int, int> size{{1, 256}}; size.at(1) *= 8; LAUNCH(size[1]);"),
    ("", 'if (getenv("WIDE")) LAUNCH(2048);'),
    ("", "if (isDebug()) pick(1); else pick(2); LAUNCH(2048);"),
    ("", "if (!isDebug()) abort(); LAUNCH(2048);"),
    ("", "LAUNCH(std::max({2048, 24}));"),
    ("", "int n = 0; cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, k, 256, 0); if (n > 0) LAUNCH(2048);"),
    ("", "\n#if __GNUC__ >= 5\nLAUNCH(2048);\n#endif\n"),
]


@pytest.mark.parametrize("verdict, cases", [("fine", FINE), ("undecided", UNDECIDED), ("fault", FAULTY)],
                         ids=lambda each: each if isinstance(each, str) else "")
def test_verdicts(project, verdict, cases):
    for index, (parameters, body) in enumerate(cases):
        project.write(f"{index}.cu", f"{PRELUDE}void run({parameters}) {{ {body} }}\n")
    result = project.json("--checks=-cuda-launch-unchecked-error")
    verdicts = {**{each["file"]: "undecided" for each in result["undecided"]},
                **{each["file"]: "fault" for each in result["findings"]}}
    assert result["not_analysed"] == [] and result["summary"]["launches"] >= len(cases)
    assert [(case, verdicts.get(f"{index}.cu")) for index, case in enumerate(cases)
            if verdicts.get(f"{index}.cu", "fine") != verdict] == []


def test_the_doubt_names_the_check_and_what_was_not_evaluated(project):
    project.write("a.cu", f"{PRELUDE}int run() {{ if (isDebug()) LAUNCH(2048); return cudaGetLastError(); }}\n")
    (doubt,) = project.json()["undecided"]
    assert re.match(r"cuda-launch-block-limit may apply, but .*'isDebug'", doubt["reason"])
    project.lint(status=0)
    project.lint("--require-decided", status=1)


@pytest.mark.parametrize("before, after, is_found", [
    ("require(n);", "", False), ("", "finish(p, n);", False),
    ("require(m);", "", True), ('printf("%d", n);', "", True)])
def test_unseen_code_that_gets_the_count_may_refuse_or_finish_a_partial_block(project, before, after, is_found):
    project.write("a.cu", "#include <cstdio>\nvoid require(long); void finish(float *, int);\n"
                  "__global__ void k(float *p, int n) {\n"
                  "  int i = blockIdx.x * 256 + threadIdx.x; if (i < n) p[i] = 0; }\n"
                  f"void run(float *p, int n, int m) {{ {before} k<<<n / 256, 256>>>(p, n); {after} }}\n")
    result = project.json("--checks=-*,cuda-launch-truncated-grid")
    assert (len(result["findings"]), len(result["undecided"])) == ((1, 0) if is_found else (0, 1))


@pytest.mark.parametrize("test", ["strcmp(a, b) > 0", '!strcmp(a, "large")', "table.at(a) == 256",
                                  "strcmp(a, b) < 0", "axis == -1"])
def test_a_risk_may_rest_on_inputs_that_are_no_counts(project, test):
    project.write("a.cu", f"{PRELUDE}{TABLE} void run(const char *a, const char *b, int axis, int n) {{\n"
                  f"  if ({test}) k<<<dim3(1, n), 256>>>(); }}\n")
    result = project.json("--checks=-*,cuda-risk-unbounded,cuda-risk-maybe-empty")
    assert (len(result["findings"]), result["undecided"]) == (2, [])


def test_a_lost_size_is_named_for_any_check_that_reads_sizes(project):
    project.write("a.cu", f"{PRELUDE}void run() {{ LAUNCH(pick(3)); }}\n")
    assert len(project.json("--checks=-*,cuda-risk-index-overflow")["undecided"]) == 1
    assert project.json("--checks=-*,cuda-launch-comma-dim")["undecided"] == []


@pytest.mark.parametrize("answer, found", [("true", [("a.cu", 3, "block-limit")]), ("false", [])])
def test_another_file_settles_a_condition(project, answer, found):
    project.write("a.cu", "__global__ void k() {}\nbool isWide();\n"
                  "int run() { if (isWide()) k<<<1, 2048>>>(); return cudaGetLastError(); }\n")
    project.write("b.cpp", f"bool isWide() {{ return {answer}; }}\n")
    assert project.found() == found and project.json()["undecided"] == []


# Each sets `n` to 256 with one of libcu++'s twins of the standard classes, whose names the models also match.
LIBCUXX = [
    "optional<int> o; o = 256; n = *o;", "optional<long> o(2048); o.reset(); n = o.value_or(256);",
    "optional<int> o; o.emplace(256); n = o.has_value() && o != nullopt ? o.value() : 2048;",
    "auto t = make_tuple(1, 256); tuple<int, long> u; u = t; n = get<1>(u);", "tie(n) = make_tuple(256);",
    "array<int, 2> a{2048, 256}; n = a[1];", "pair<int, int> p{1, 256}; n = p.second;", "n = max({24, 256});",
    "int a[]{256}; span<int> s(a); n = s[0] * s.size();", "int m = 256; swap(n, m);",
]


@pytest.mark.skipif(not NVCC, reason="no CUDA toolkit")
def test_libcuxx_gives_no_crash_and_no_false_finding(project):
    headers = "".join(f"#include <cuda/std/{name}>\n" for name in "array optional span tuple utility".split())
    project.write("a.cu", f"{headers}using namespace cuda::std;\n__global__ void k() {{}}\n" + "".join(
        f"void run{index}() {{ int n = 2048; {body} k<<<1, n>>>(); }}\n" for index, body in enumerate(LIBCUXX)))
    result = project.json("--checks=-cuda-launch-unchecked-error")
    assert (result["errors"], result["findings"], result["summary"]["analysed"]) == ([], [], len(LIBCUXX))
