"""Fixes odd files, builds them in each configuration, and compares what they do. SEED gives another round."""
import os
import pathlib
import random

import pytest

from support import NVCC

RUNTIME = pathlib.Path(__file__).parent / "Inputs/tracing_runtime.cpp"
CONFIGURATIONS = [[], ["-DOTHER"], ["-DOTHER", "-DNDEBUG"]]
PRELUDE = """#define _XOPEN_SOURCE 700
#ifdef OTHER
#include <stdio.h>
#define ONLY_IF(x) if (x)
#define PARALLEL _Pragma("omp parallel")
#else
#define ONLY_IF(x)
#define PARALLEL
#endif
#include <cassert>
#include <cstdlib>
void trace(int);
__global__ void k() {}
static inline bool bad(cudaError_t e) { return e != cudaSuccess; }
static inline void must(cudaError_t e, bool fatal = true) { if (!e) return; trace(-1); if (fatal) std::abort(); }
static inline void expect(cudaError_t e, cudaError_t wanted) { if (e != wanted) std::abort(); }
"""
# `ask` stands for a call of the runtime that fails for 1.
GOOD, BAD = "CK(ask(0));", "CK(ask(1));"
# A macro, a use that passes, and whether it checks for errors and does nothing else.
MACROS = [
    ("do { if ((x) != cudaSuccess) std::abort(); } while (0)", GOOD, True),
    ("do { cudaError_t e = (x); if (__builtin_expect(!!e, 0)) return -1; } while (0)", GOOD, True),
    ("do { if (bad(x)) throw 1; } while (0)", GOOD, True),
    ("must(x)", GOOD, True),
    ("((x) == cudaSuccess ? void() : trace(-1))", GOOD, True),
    ("((x) != cudaSuccess)", "if (CK(ask(0))) return -1;", False),
    ("bad(x)", "trace(CK(ask(1)));", False),
    ("do { if ((x) == cudaSuccess) std::abort(); } while (0)", BAD, False),
    ("do { if (!bad(x)) return -1; } while (0)", BAD, False),
    ("assert((x) != cudaSuccess)", BAD, False),
    ("expect(x, cudaErrorInvalidDevice)", BAD, False),
    ("do { trace(7); must(x); } while (0)", GOOD, False),
    ("do { result = (x); } while (0)", BAD, False),
    ("do { if ((x) == cudaErrorMemoryAllocation) std::abort(); } while (0)", GOOD, False),
    ("do { cudaError_t ignored = (x); (void)ignored; } while (0)", GOOD, False),
]
PLACES = ["@", "if (n) @", "if (n) @ else trace(2);", "for (int i = 0; i < n; i++) @", "trace(3); @ trace(4);",
          "switch (n) { case 0: @ break; default: trace(5); }", "ONLY_IF(n) @",
          "\n#ifdef OTHER\nif (n)\n#endif\n@\n#ifdef OTHER\nelse trace(6);\n#endif\n",
          "\n#ifdef OTHER\nfor (int i = 0; i < 2 * n; i++)\n#else\ntrace(8);\n#endif\n// why\n@",
          "\n#ifndef OTHER\n@\n#else\ntrace(9);\n#endif\n", "\n#pragma omp parallel\n@", "PARALLEL { @ }",
          "\n#pragma omp parallel for\nfor (int i = 0; i < 2; i++) { @ }"]
EACH = 8
FUNCTIONS = EACH * len(MACROS)


def program(dice):
    parts = [PRELUDE]
    for index, (macro, use, _) in enumerate(MACROS):
        parts.append(f"#define CK{index}(x) {macro}\n")
        for number in range(EACH * index, EACH * (index + 1)):
            body = dice.choice(PLACES).replace("@", "k<<<1, 32>>>();")
            if dice.random() < 0.5:
                body = dice.choice(PLACES).replace("@", f"{{ {body} }}")
            call = use.replace("CK", f"CK{index}").replace("ask(", "cudaDeviceGetAttribute(0, {}, ")
            parts.append(f"int f{number}(int n) {{\n  int result = 0;\n  {call}\n"
                         f"  {body}\n  trace(1);\n  return result;\n}}\n")
        parts.append(f"#undef CK{index}\n")
    names = ", ".join(f"f{number}" for number in range(FUNCTIONS))
    return "".join(parts) + f"using Function = int(int);\nextern Function *const functions[] = {{{names}, 0}};\n"


def build(project, flags):
    command = [word for word in project.clang_command("a.cu") if word != "-fgpu-rdc"]
    project.run(*command, *flags, "-fsyntax-only", "-fopenmp", status=0)
    project.run(*command, *flags, "-w", "-o", "../a.o", status=0)
    project.run("clang++-22", "../a.o", "../runtime.o", "-o", "../program", status=0)
    return project.run("../program", status=0).stdout.splitlines()


@pytest.mark.parametrize("front_end", ["command", "plugin"])
def test_a_fixed_program_does_the_same_and_reads_each_error(project, front_end):
    project.env["LAUNCHLINT_NO_TOOLKIT"] = "1"
    project.write("a.cu", program(random.Random(f"{os.environ.get('SEED', 1)} {front_end}")))
    project.run("clang++-22", "-c", RUNTIME, "-o", "../runtime.o", status=0)
    before = [build(project, flags) for flags in CONFIGURATIONS]
    assert len(project.found()) == FUNCTIONS
    if front_end == "command":
        assert "was skipped" not in project.lint("--fix", status=1).stderr
    else:
        project.tidy("--checks=-*,cuda-launch-*", "--fix", "a.cu", status=0)
    assert project.found() == []
    borrowed = [f"CK{index}(cudaGetLastError())" in project.read("a.cu") for index in range(len(MACROS))]
    assert borrowed == [is_check for _, _, is_check in MACROS]
    for flags, expected in zip(CONFIGURATIONS, before):
        assert build(project, flags) == expected
        rejected = [line for line in project.run("../program", "rejects", status=0).stdout.splitlines()
                    if "launch" in line]
        assert len(rejected) > FUNCTIONS / 2 and all("launch read" in line for line in rejected)
        if NVCC:
            project.run(NVCC, "-Xcompiler", "-fopenmp", *flags, "-c", "a.cu", "-o", "../nvcc.o", status=0)
