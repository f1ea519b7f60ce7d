"""Each entry point's contract, and findings that are folded on a terminal."""
import os
import pty
import subprocess

from support import KERNEL, LAUNCHLINT

OPS = KERNEL + """
static void rows(int *p, int count) { k<<<dim3(1, count), 32>>>(p); }
void query(int *p, int b) {
  rows(p, b);
  k<<<dim3(2, b), 32>>>(p);
}
void tiles(int *p, int height) { k<<<dim3(1, (height + 31) / 32), 32>>>(p); }
void narrow(int *p, int width) {
  if (width > 0) k<<<1, width>>>(p);
}
void flat(int *p, int n) { k<<<n / 256, 256>>>(p); }
void safe(int *p, int n) {
  if (n > 0 && n <= 65535) k<<<dim3(1, n), 32>>>(p);
}
"""


def test_one_row_for_each_input_with_the_smallest_limit_first(project):
    project.write("ops.cu", OPS)
    assert project.lint("limits", status=0).stdout.splitlines() == [
        "narrow: width must be 0 to 1024 (the block of 1 launch)",
        "query: b must be 1 to 65535 (grid.y of 2 launches)",
        "tiles: height must be 1 to 2097120 (grid.y of 1 launch)",
        "flat: n must be at least 256 (grid.x of 1 launch)"]


def test_limits_as_json(project):
    project.write("ops.cu", OPS)
    rows = {row["function"]: row for row in project.json("limits")["limits"]}
    assert [rows["query"][key] for key in ("input", "least", "most", "launches")] == ["b", 1, 65535, 2]
    assert [place["line"] for place in rows["query"]["places"]] == [3, 6]
    assert rows["flat"]["most"] is None


def test_a_path_named_limits_is_still_a_path(project):
    project.write("limits/a.cu", KERNEL + "void run(int *p) { k<<<1, 2048>>>(p); }\n")
    project.write("ops.cu", OPS)
    assert {file for file, _, _ in project.found("limits")} == {"a.cu"}
    assert "query: b must be 1 to 65535" in project.lint("--limits", status=0).stdout


def test_a_default_run_ends_with_the_number_of_low_limits(project):
    project.write("ops.cu", OPS)
    for _ in ("parsed", "cached"):
        assert "2 inputs have a limit under a million" in project.lint().stderr.splitlines()[-1]


def on_a_terminal(project, *arguments):
    reader, writer = pty.openpty()
    subprocess.run([LAUNCHLINT, "--color=never", *arguments], cwd=project.root, env=project.env, stdout=writer,
                   stderr=subprocess.DEVNULL, check=False)
    os.close(writer)
    with os.fdopen(reader, "rb", buffering=0) as screen:
        return screen.read(1 << 16).decode()


def test_one_cause_is_folded_only_on_a_terminal(project):
    launches = "".join(f"  k<<<{grid}, Threads>>>(p);\n" for grid in (1, 2, 3))
    launches += "  k<<<1, 4096>>>(p);\n"
    project.write("a.cu", f"{KERNEL}const int Threads = 2048;\nvoid run(int *p) {{\n{launches}}}\n")
    only = "--checks=-*,cuda-launch-block-limit"
    shown = on_a_terminal(project, only)
    assert shown.count("error:") == 2
    assert "a.cu:5:3: note: the same here" in shown and "a.cu:6:3: note: the same here" in shown
    assert len(project.found(only)) == len(project.json(only)["findings"]) == 4
