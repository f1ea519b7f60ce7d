"""Renaming a variable does not make an old finding new."""
import re

import pytest

from support import findings
from test_server import client, shown

HEAD = ("struct Size { int rows, count; };\n__global__ void k(int *);\n__global__ void other(int *);\n"
        "template <class T> __global__ void typed(int *);\nint up(int);\nint down(int);\n")
# The body before and after, and whether its last launch is then new.
CHANGES = [
    ("k<<<n, 32>>>(p);", "k<<<m, 32>>>(q);", False),
    ("k<<<up(s.rows), 32>>>(p + n);", "k<<<up(s.count), 32>>>(q + n);", False),
    ("auto a = n ? k : other; a<<<1, 32>>>(p);", "auto b = n ? k : other; b<<<1, 32>>>(p);", False),
    ("cudaLaunchKernel((void *)k, n, 32, 0, 0, 0);", "cudaLaunchKernel((void *)k, m, 32, 0, 0, 0);", False),
    ("k<<<n, 32>>>(p); k<<<n, 32>>>(p);", "k<<<m, 32>>>(p); k<<<m, 32>>>(p);", False),
    ("k<<<n, 32>>>(p);", "other<<<n, 32>>>(p);", True),
    ("cudaLaunchKernel((void *)k, n, 32, 0, 0, 0);", "cudaLaunchKernel((void *)other, n, 32, 0, 0, 0);", True),
    ("typed<float><<<n, 32>>>(p);", "typed<double><<<n, 32>>>(p);", True),
    ("k<<<up(n), 32>>>(p);", "k<<<down(n), 32>>>(p);", True),
    ("k<<<n, 32>>>(p + n);", "k<<<m, 32>>>(p + n);", True),
    ("k<<<d.x, 32>>>(p);", "k<<<d.y, 32>>>(p);", True),
    ("k<<<n, 32>>>(p);", "k<<<n, 64>>>(p);", True),
    ("k<<<n, 32>>>(p);", "k<<<n, 32>>>(p); k<<<m, 32>>>(q);", True),
    ("k<<<n, 32>>>(p);", "k<<<m, 32>>>(p); k<<<m, 32>>>(q);", True),
]


def program(bodies):
    return HEAD + "".join(f"void f{index}(int *p, int *q, int n, int m, Size s, dim3 d) {{ {body} }}\n"
                          for index, body in enumerate(bodies))


def test_every_front_end_tells_a_renaming_from_a_new_launch(repository):
    before, after, are_new = zip(*CHANGES)
    repository.write("a.cu", program(before))
    repository.lint("--write-baseline", "old.json", status=0)
    repository.run("sh", "-c", "git add . && git commit -qm old", status=0)
    file = repository.write("a.cu", program(after))
    new = [("a.cu", HEAD.count("\n") + 1 + index, "unchecked-error") for index, is_new in enumerate(are_new) if is_new]
    assert repository.found("--since=HEAD") == new
    repository.write(".clang-tidy", "Checks: '-*,cuda-launch-*'\nCheckOptions: {Baseline: old.json}\n")
    result = repository.lint(status=1)
    assert findings(result) == findings(repository.tidy("a.cu")) == new
    assert sorted(map(int, re.findall(r"stale entry: .* in 'f(\d+)", result.stderr))) == list(range(5, 12))
    with client(repository) as server:
        assert shown(server.open(file, file.read_text())) == [each[1:] for each in new]


@pytest.mark.parametrize("value, found", [(2048, []), (4096, [("a.cu", 4, "block-limit")])])
def test_the_values_of_an_entry_still_apply(project, value, found):
    text = ("__global__ void k();\ncudaError_t run() {{\n  int {0} = {1};\n  k<<<1, {0}>>>();\n"
            "  return cudaGetLastError();\n}}\n")
    project.write("a.cu", text.format("threads", 2048))
    project.lint("--write-baseline", "old.json", status=0)
    assert '"values"' in project.read("old.json")
    project.write("a.cu", text.format("width", value))
    assert project.found("--baseline=old.json") == found
