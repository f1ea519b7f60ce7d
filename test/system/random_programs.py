"""Random host functions that launch kernels, free of undefined behaviour."""
import random

NUMBERS = [0, 1, 2, 3, 4, 8, 16, 32, 33, 64, 100, 256, 512, 1024, 1025, 2048, 65535, 65536]
VARIABLES = ["a", "b", "c", "d.x", "d.y", "box.size"]
PRELUDE = """#include <algorithm>
__global__ void k() {}
struct Box {
  unsigned size;
  explicit Box(unsigned start) : size(start) {}
  void grow(unsigned by) { size += by; }
};
static unsigned blocks(unsigned n, unsigned per) { return (n + per - 1) / per; }
static unsigned atMost(unsigned n, unsigned most) { if (n > most) return most; return n; }
static void twice(unsigned &n) { n *= 2; }
static void exchange(unsigned *p, unsigned *q) { unsigned kept = *p; *p = *q; *q = kept; }
template <unsigned N> unsigned scaled(unsigned n) { return N * n; }
"""
# The ways in which the function @ hands the number $ to @_op.
WAYS = {
    "call": {"callers.cpp": "@_op($);"},
    "inline function": {"ways.h": "inline void @_via(unsigned c) { @_op(c); }\n", "callers.cpp": "@_via($);"},
    "macro": {"ways.h": "#define @_VIA(c) @_op(c)\n", "callers.cpp": "@_VIA($);"},
    "virtual call": {"ways.h": "struct @_Base { virtual void @_go(unsigned) = 0; };\n"
                               "struct @_Own : @_Base { void @_go(unsigned) override; };\n",
                     "first.cpp": "void @_Own::@_go(unsigned c) { @_op(c); }\n",
                     "callers.cpp": "@_Own own; @_Base &base = own; base.@_go($);"},
    "global": {"ways.h": "extern unsigned @_size;\nvoid @_run();\n",
               "first.cpp": "unsigned @_size;\nvoid @_run() { @_op(@_size); }\n",
               "callers.cpp": "@_size = $; @_run();"},
    "three files": {"ways.h": "void @_1(unsigned), @_2(unsigned), @_3(unsigned);\n",
                    "first.cpp": "void @_1(unsigned c) { @_2(c); }\n",
                    "second.cpp": "void @_2(unsigned c) { @_3(c); }\n",
                    "third.cpp": "void @_3(unsigned c) { @_op(c); }\n", "callers.cpp": "@_1($);"},
    "33rd call": {"callers.cpp": "".join(f"@_op({number}); " for number in range(1, 33)) + "@_op($ + 1);"},
}


class Generator:
    """Each launch passes its own line as its bytes of shared memory, which tells the runtime who called."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.inputs = []

    def pick(self, *makers):
        return self.dice.choice(makers)()

    def number(self, least=0):
        return f"{self.dice.choice([n for n in NUMBERS if n >= least])}u"

    def variable(self):
        return self.dice.choice(VARIABLES)

    def value(self, depth=2):
        if depth == 0 or self.dice.random() < 0.35:
            return self.pick(self.number, self.variable, self.variable,
                             lambda: f"unsigned({self.dice.choice(self.inputs or VARIABLES)})")
        left, right = self.value(depth - 1), self.value(depth - 1)
        return self.pick(
            lambda: f"({left} {self.dice.choice('+-*&|')} {right})",
            lambda: f"({left} {self.dice.choice('/%')} {self.number(1)})",
            lambda: f"({left} {self.dice.choice(['<<', '>>'])} {self.dice.randint(1, 5)})",
            lambda: f"std::{self.dice.choice(['min', 'max'])}({left}, {right})",
            lambda: f"({self.condition(depth - 1)} ? {left} : {right})",
            lambda: f"blocks({left}, {self.number(1)})",
            lambda: f"atMost({left}, {right})",
            lambda: f"scaled<{self.number(1)}>({left})",
            lambda: f"unsigned((unsigned short){left})")

    def condition(self, depth=1):
        if depth and self.dice.random() < 0.25:
            return f"({self.condition(depth - 1)} {self.dice.choice(['&&', '||'])} !{self.condition(depth - 1)})"
        comparison = self.dice.choice(["<", "<=", "==", "!=", ">"])
        if self.inputs and self.dice.random() < 0.6:
            return f"({self.dice.choice(self.inputs)} {comparison} {self.dice.randint(0, 4)})"
        return f"({self.value(depth)} {comparison} {self.value(0)})"

    def launch(self):
        grid = self.pick(lambda: "1", lambda: self.value(1), lambda: f"dim3(1, {self.value(1)})")
        block = self.pick(lambda: "32", lambda: "d", lambda: self.value(1), self.variable)
        return f"\nk<<<{grid}, {block}, __LINE__>>>();\n"

    def body(self, depth, in_loop=False):
        return "{ " + " ".join(self.statement(depth, in_loop) for _ in range(self.dice.randint(1, 3))) + " }"

    def statement(self, depth, in_loop):
        simple = [
            self.launch, self.launch,
            lambda: f"{self.variable()} {self.dice.choice(['=', '=', '+=', '*='])} {self.value()};",
            lambda: f"{self.variable()} = {self.number()};",
            lambda: f"d = dim3({self.value(0)}, {self.value(0)});",
            lambda: f"twice({self.variable()});",
            lambda: f"exchange(&{self.variable()}, &{self.variable()});",
            lambda: f"box.grow({self.value(1)});",
            lambda: f"if {self.condition()} {self.dice.choice(['break', 'continue'] if in_loop else ['return'])};"]
        nested = [
            lambda: f"if {self.condition()} {self.body(depth - 1, in_loop)}",
            lambda: f"if {self.condition()} {self.body(depth - 1, in_loop)} else {self.body(depth - 1, in_loop)}",
            lambda: f"for (unsigned i = 0; i < {self.pick(self.bound, lambda: 3)}; ++i) {self.body(depth - 1, True)}",
            lambda: f"switch ({self.bound()}) {{ case 0: {self.body(depth - 1)} case 1: {self.body(depth - 1)} break; "
                    f"default: {self.body(depth - 1)} }}",
            lambda: f"[&] {self.body(depth - 1)}();"]
        return self.pick(*simple, *nested * (depth > 0))

    def bound(self):
        return f"{self.value(0)} % 4"

    def function(self, name, inputs):
        self.inputs = inputs
        start = [self.dice.choice([32, 64, 256, 512]) for _ in range(4)]
        return (f"void {name}(unsigned char x, unsigned char y) {{\n"
                f"unsigned a = {start[0]}, b = {start[1]}, c = {start[2]}; dim3 d(16, 16); Box box({start[3]});\n"
                f"{self.body(2)} {self.body(2)} {self.launch()}}}\n")

    def spread_function(self, name, way):
        """The text that each file gets for a function whose sizes come from elsewhere."""
        self.inputs = []
        start = [self.dice.choice([32, 64, 256, 512]) for _ in range(4)]
        texts = {file: text.replace("@", name).replace("$", str(start[2])) for file, text in WAYS[way].items()}
        texts["a.cu"] = (f"unsigned {name}_a(unsigned); extern const unsigned {name}_b;\n"
                         f"void {name}_op(unsigned c) {{\n"
                         f"unsigned a = {name}_a(2), b = {name}_b; dim3 d(16, 16); Box box({start[3]});\n"
                         f"{self.body(2)} {self.body(2)} {self.launch()}}}\n")
        texts["ways.h"] = f"void {name}_op(unsigned);\n" + texts.get("ways.h", "")
        texts["callers.cpp"] = f"void {name}(unsigned char, unsigned char) {{ {texts['callers.cpp']} AFTER(); }}\n"
        texts["sizes.cpp"] = (f"unsigned {name}_a(unsigned n) {{ return n * {start[0] // 2}; }}\n"
                              f"extern const unsigned {name}_b = {start[1]};\n")
        return texts
