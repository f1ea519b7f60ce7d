"""Compares each model of a standard function with the real one, on random arguments. SEED gives another round."""
import os
import random
import re

import pytest

from support import ROOT

HEADERS = "".join(f"#include <{name}>\n" for name in (
    "algorithm array bit cmath cstdio cstdlib cstring functional iterator memory numeric optional string string_view "
    "map set tuple utility vector").split())
# a, b and c are any ints, p and q positive, u and v unsigned, x and y reals, s and t texts. The result is `r`.
EXPRESSIONS = """
std::min(a, b); std::max(a, b); std::min(u, v); std::max<long long>(a, u); std::max({a, b, c}); std::min({a, b, c, p})
std::max(a, b, std::greater<int>()); std::min({a, b, c}, [](int l, int m) { return l > m; })
std::clamp(a, std::min(b, c), std::max(b, c)); std::max(x, y) * 4; std::fmin(x, y) * 4; fmaxf(x, y) * 4
__builtin_popcount(u); __builtin_popcountll(a); __builtin_clz(p); __builtin_clzll(p); __builtin_ctz(p)
std::popcount(u); std::gcd(a, b); std::gcd(p, q); std::lcm(p % 999, q % 999); std::abs(a); labs(a); llabs(a)
std::bit_ceil(unsigned(p)); std::bit_floor(u); std::bit_width(u); std::has_single_bit(u); std::countr_zero(u)
std::ceil(x); std::floor(x); std::round(x); std::lround(x); std::trunc(x); std::fabs(x); ceilf(x); floorf(x); roundf(x)
lroundf(x); truncf(x); fabsf(x); std::ceil(float(p) / q); std::ceil(double(p) / q); std::floor(p / float(q))
std::exp2(p % 20); std::log2(p); std::ceil(std::log2(p)); log2f(p); std::sqrt(p); sqrtf(p); std::pow(2, p % 20)
std::log(double(p)) / std::log(2.0); logf(p) * 10; powf(p % 50, 2); std::pow(x, 2); __builtin_expect(a, 0)
std::move(a); std::forward<int>(a); std::as_const(a); *std::addressof(a); std::exchange(a, b) - a
strlen(s); strcmp(s, t) == 0; strcmp(s, t) < 0; atoi(s); atol(s); atoll(s); strtol(s, 0, 10); strtol(s, 0, 0)
strtoul(s, 0, 16); strtoll(s, 0, 8); strtoull(s, 0, 10); std::stoi(std::string("1") + s)
std::stoul(std::string("7") + t)
std::string(s).size(); std::string(s).empty(); std::string(s) == t; s != std::string(t); std::string(s).compare(t) > 0
(std::string(s) + t).length(); std::string(s).append(t).size(); std::string(s)[0]; strlen(std::string(s).c_str())
std::string_view(s) == t; std::string_view(s).size(); std::string(p % 5, 'x').size()
std::string("abcdef", p % 5).size()
std::get<1>(std::make_tuple(a, u)); std::make_pair(a, b).second; std::array<int, 3>{a, b, c}[p % 3]
std::vector<int>{a, b, c}.at(p % 3); std::vector<int>(p % 9, a).size(); std::vector<int>(3, a).back()
std::vector<int>(p % 9 + 1).front(); *std::make_unique<int>(a); *std::make_shared<long>(a)
std::make_unique<int[]>(3)[1]
std::optional<int>(a).value_or(b); std::optional<int>().value_or(b)
std::function<int(int)>([&](int n) { return n - b; })(a)
"""
STATEMENTS = [
    "std::swap(a, b); r = a - b;",
    "int w[2] = {a, b}, z[2]; memcpy(z, w, sizeof w); r = z[1];",
    "struct { int l, m; } w{a, b}; memset(&w, 0, sizeof w); r = w.m;",
    "int *w = (int *)calloc(4, sizeof(int)); w[1] = a; r = w[p % 4];",
    "int *w = (int *)malloc(8); w[0] = a; w[1] = b; r = w[p % 2];",
    "int w[9] = {}; r = std::distance(w, w + p % 9);",
    "std::tie(a, b) = std::make_tuple(b, c); r = a - b;",
    "std::vector<int> w{a}; w.push_back(b); w.emplace_back(c); if (p % 2) w.pop_back(); r = w.back() + w.size();",
    "std::vector<int> w; w.reserve(9); w.resize(p % 4 + 1, a); r = w[0] + w.size();",
    "std::map<int, int> w{{0, a}, {2, b}, {1, c}, {2, c}}; r = w.at(p % 3) + w[1] + w.count(p % 5);",
    'std::map<std::string, int> w{{"abc", a}, {"17", b}}; auto z = w.find(s); r = z == w.end() ? c : z->second;',
    "std::set<int> w{1, 3, 0}; r = w.count(p % 5);",
    "std::vector<int> w{a, b}; if (p % 2) w.clear(); r = w.empty();",
    "std::vector<int> w{a, b, c}, z(w.begin(), w.end()), o(&w[1], &w[2]); r = z[p % 3] + z.size() + o.size();",
    "std::vector<int> w{a, b}, z; z.insert(z.end(), w.begin(), w.end()); r = z.back() + z.size();",
    "int w[]{a, b, c}; std::vector<int> z{a}; z.insert(z.begin(), w, w + p % 4); r = z.size();",
    "std::vector<int> w{a, b, c}; r = 0; for (int each : w) r += each;",
    "std::vector<int> w{a, b}, z = w; w[0] = c; r = z[0] - w.data()[0];",
    "auto w = std::make_unique<int>(a); auto z = std::move(w); r = w ? 1 : *z;",
    "std::unique_ptr<int> w(new int(a)); w.reset(p % 2 ? new int(b) : nullptr); r = w == nullptr ? c : *w.get();",
    "auto w = std::make_unique<int>(a); int *z = w.release(); r = *z + bool(w);",
    "auto w = std::make_shared<int>(a); auto z = w; *z = b; z.reset(); r = *w + bool(z);",
    "std::optional<int> w; if (p % 2) w = a; r = w ? *w : b;",
    "std::optional<int> w = a; w.emplace(b); if (p % 2) w.reset(); r = w.has_value() ? w.value() : c;",
    "std::string w = s, z = w; w += t; z = w; r = z == s;",
]
# Nothing claims to know these. They must still not be known wrongly.
UNMODELLED = ["std::min({a, b, c}, [](int l, int m) { return l > m; })", "strtol(s, 0, 0)", "strtoul(s, 0, 16)",
              "strtoll(s, 0, 8)", "std::string(p % 5, 'x').size()", 'std::string("abcdef", p % 5).size()']
CODE = [f"r = {each.strip()};" for line in EXPRESSIONS.strip().splitlines()
        for each in re.split(r"; (?!\})", line)] + STATEMENTS
NUMBERS = [0, 1, 2, 3, 7, 8, 31, 32, 33, 243, 255, 256, 1000, 1024, 4097, 65535, 2**24 + 1, 2**29]
TEXTS = ["", "0", "17", "-42", " 8", "010", "0x1f", "12abc", "abc", "abd", "+5"]
ROUNDS = 8


def draw(dice):
    ints = {name: dice.choice(NUMBERS) * dice.choice([1, -1]) for name in "abc"}
    ints.update({name: dice.choice(NUMBERS[1:]) for name in "pq"})
    unsigned = ", ".join(f"{name} = {dice.choice([*NUMBERS, 2**31, 2**32 - 1])}u" for name in "uv")
    reals = ", ".join(f"{name} = {dice.randint(-9000, 9000) / dice.choice([1, 2, 4, 10])}" for name in "xy")
    texts = ", ".join(f'*{name} = "{dice.choice(TEXTS)}"' for name in "st")
    return ints, f"unsigned {unsigned}; double {reals}; const char {texts}; long long r;"


def declared(ints):
    return "int " + ", ".join(f"{name} = {value}" for name, value in ints.items()) + ";"


@pytest.fixture
def trials(project):
    """(code, ints, other declarations, the real result)"""
    dice = random.Random(os.environ.get("SEED", 1))
    drawn = [(code, *draw(dice)) for code in CODE for _ in range(ROUNDS)]
    project.write("../real.cpp", HEADERS + "int main() {\n" + "".join(
        f'{{ {declared(ints)} {rest} {code} printf("%lld\\n", r); }}\n' for code, ints, rest in drawn) + "}\n")
    project.run("clang++-22", "-std=c++20", "-w", "../real.cpp", "-o", "../real", status=0)
    results = map(int, project.run("../real", status=0).stdout.split())
    return [(*each, result) for each, result in zip(drawn, results, strict=True)]


def lint(project, functions):
    """Function N stands on line N of its file."""
    project.write("a.cu", f"{HEADERS}#include <launchlint_explain.h>\n"
                  '__global__ void k() {}\n#include "trials.cuh"\n')
    project.write("trials.cuh", "".join(f"void f{index}{each}\n" for index, each in enumerate(functions)))
    project.env.update(LAUNCHLINT_DEBUG="values", CPLUS_INCLUDE_PATH=str(ROOT / "test/Inputs"))
    return project.lint("--checks=-*,cuda-launch-block-limit", "--no-toolkit", "--no-cache", "--format=concise",
                        "--extra-arg=-std=c++20", "a.cu")


def test_a_model_gives_what_the_function_gives(project, trials):
    said = lint(project, [f"() {{ {declared(ints)} {rest} {code} launchlint_explain(r); k<<<1, 32>>>(); }}"
                          for code, ints, rest, _ in trials]).stderr
    believed = {int(line) - 1: int(value) for line, value in re.findall(r"cuh:(\d+):\d+: value: (-?\d+)$", said, re.M)}
    assert [(*trials[index], value) for index, value in believed.items() if value != trials[index][3]] == []
    known = {trials[index][0] for index in believed}
    assert "\n".join(code for code in CODE if code not in known) == "\n".join(f"r = {each};" for each in UNMODELLED)


def test_a_model_holds_for_inputs_too(project, trials):
    """Each function launches a bad block only if its result is not the real one."""
    # A quotient of inputs is taken as exact, which it is only as far as a float holds them.
    trials = [each for each in trials if "float(" not in each[0] or max(each[1]["p"], each[1]["q"]) < 2**24]
    result = lint(project, [
        f"({', '.join(f'int {name}' for name in ints)}) {{ "
        f"if ({' || '.join(f'{name} != {value}' for name, value in ints.items())}) return; "
        f"{rest} {code} if (r != {real}ll) k<<<1, 2048>>>(); }}" for code, ints, rest, real in trials])
    assert f"{len(trials)} launches analysed" in result.stderr
    assert [trials[int(line) - 1] for line in re.findall(r"cuh:(\d+):\d+: warning", result.stdout)] == []
