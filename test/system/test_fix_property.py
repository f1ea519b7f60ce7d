"""Puts launches in random places among random check macros, fixes them, and compiles the result. SEED gives another
round."""
import os
import random

import pytest

from support import findings

PRELUDE = """#include <cstdlib>
#include <cuda.h>
#include <stdexcept>
__global__ void k(int *p);
void other();
extern bool failed;
namespace detail { void report(cudaError_t); }
"""
USE = "CK(cudaMemset(p, 0, 4));"
# A macro, and a function in which it is valid.
MACROS = [
    ("do { if ((x) != cudaSuccess) std::abort(); } while (0)", "void use(int *p) { @ }"),
    ("if ((x) != cudaSuccess) std::abort()", "void use(int *p) { @ }"),
    ("{ if (x) std::abort(); }", "void use(int *p) { @ }"),
    ("cudaError_t status = (x); if (status) std::abort()", "void use(int *p) { @ }"),
    ("if (x) { failed = true; break; }", "void use(int *p) { do { @ } while (0); }"),
    ("if (x) continue", "void use(int *p) { while (*p) { @ } }"),
    ("if (x) goto done", "void use(int *p) { @ done:; }"),
    ("if (cudaError_t status = (x)) return status", "int use(int *p) { @ return 0; }"),
    ("do { if (x) throw std::runtime_error(#x); } while (0)", "void use(int *p) { @ }"),
    ("note(x)", "struct User { void note(cudaError_t); void use(int *p) { @ } };"),
    ("report(x)", "namespace detail { void use(int *p) { @ } }"),
    ("later(x)", "void later(cudaError_t);\nvoid use(int *p) { @ }"),
    ("status = (x)", "int use(int *p) { cudaError_t status; @ return status; }"),
]
FUNCTIONS = ["void NAME(int *p) { @ }", "int NAME(int *p) { @ return 1; }", "void NAME(int *p) noexcept { @ }",
             "struct NAME { int *p; ~NAME() { @ } };", "extern \"C\" void NAME(int *p) { @ }",
             "template <class T> void NAME(T *p) { @ }\ntemplate void NAME(int *);",
             "namespace inner { void NAME(int *p) { @ } }", "struct NAME { static void run(int *p) { @ } };"]
PLACES = ["@", "if (*p) @", "if (*p) @ else other();", "if (*p) other(); else @", "for (int i = 0; i < *p; i++) @",
          "do @ while (*p);", "switch (*p) { case 0: @ break; default: other(); }", "[&] { @ }();", "{ @ }",
          "\n  @ // why\n", "try { @ } catch (...) {}", "\n#if !defined(OTHER)\n{ @ }\n#else\nother();\n#endif\n"]
LAUNCHES = ["k<<<1, 32>>>(p);", "k<<<1,\n  32>>>(p) ;", "other(), k<<<1, 32>>>(p);", "GO(p);",
            "k<<<1, 32>>>(\n#ifdef OTHER\n  p);\n#else\n  p + 1);\n#endif\n",
            "cuLaunchKernel(0, 1, 1, 1, 32, 1, 1, 0, 0, 0, 0);"]


def program(dice):
    parts = [PRELUDE, "#define GO(p) k<<<1, 32>>>(p)\n"]
    for index in range(8 * len(MACROS)):
        body = dice.choice(LAUNCHES)
        for place in dice.sample(PLACES, dice.randint(1, 3)):
            body = place.replace("@", body)
        parts.append(dice.choice(FUNCTIONS).replace("NAME", f"f{index}").replace("@", body) + "\n")
    # Each macro is defined for a stretch of the launches, with its use before or after them.
    for index, (macro, user) in reversed(list(enumerate(dice.sample(MACROS, len(MACROS))))):
        name, start = f"CK{index}", 2 + 8 * index
        user = user.replace("@", USE.replace("CK", name)).replace("use", f"use{index}") + "\n"
        definition = f"#define {name}(x) {macro}\n"
        if dice.random() < 0.25:
            parts.insert(start, f"#ifndef OTHER\n{definition}{user}#endif\n")
        else:
            parts.insert(start + dice.choice([0, 4, 8]), user)
            parts.insert(start, definition)
        parts[start + 9 - (parts[start][1] == "i")] += f"#undef {name}\n"
    return "".join(parts)


@pytest.mark.parametrize("front_end", ["command", "plugin"])
@pytest.mark.parametrize("round_", range(2))
def test_fixed_programs_compile_in_every_configuration(project, front_end, round_):
    project.write("a.cu", program(random.Random(f"{os.environ.get('SEED', 1)} {round_}")))
    if front_end == "command":
        result = project.lint("--fix", status=1)
        assert "was skipped" not in result.stderr
    else:
        result = project.tidy("--checks=-*,cuda-launch-*", "--fix", "a.cu", status=0)
    fixed = project.read("a.cu")
    project.assert_compiles("a.cu")
    project.run(*project.clang_command("a.cu"), "-fsyntax-only", "-DOTHER", "-Werror=exceptions", status=0)
    assert len(project.found()) < len(findings(result)) / 3
    assert fixed.count("(cudaGetLastError())") > 10 and fixed.count("cudaPeekAtLastError") > 10
