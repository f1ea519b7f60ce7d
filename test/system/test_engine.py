"""Budgets, keys and the debug switch, as a user sees them."""
from support import CHECK, KERNEL

READ = "CHECK(cudaGetLastError());"


def test_a_solver_that_gives_up_is_counted(project):
    project.write("a.cu", f"{CHECK}{KERNEL}void run(int *p, unsigned n) {{\n"
                  f"  if (n * n % 4 == 2) k<<<1, 2048>>>(p);\n{READ} }}\n")
    result = project.json()
    assert result["findings"] == [] and result["summary"]["budgets"]["solver-moves"] > 0


def test_a_small_file_spends_no_budget(project):
    project.write("a.cu", f"{CHECK}{KERNEL}void run(int *p) {{ k<<<1, 32>>>(p); {READ} }}\n")
    assert project.json()["summary"]["budgets"] == {}


def test_overloads_in_another_file_are_told_apart(project):
    project.write("end.cu", f"{CHECK}void end(long) {{}}\nvoid end(const float *) {{ {READ} }}\n"
                  f"template <class T> void last(T) {{}}\ntemplate <> void last(int) {{ {READ} }}\n")
    project.write("a.cu", f"{KERNEL}void end(const long), end(const float *);\ntemplate <class T> void last(T);\n"
                  "void forgets(int *p) { k<<<1, 32>>>(p); end(1L); }\n"
                  "void checks(int *p, float *f) { k<<<1, 32>>>(p); end(f); }\n"
                  "void specialised(int *p) { k<<<1, 32>>>(p); last(1); }\n")
    assert project.found() == [("a.cu", 4, "unchecked-error")]


def test_a_caller_of_one_overload_does_not_vouch_for_another(project):
    project.write("a.cu", f"{KERNEL}void go(int *p) {{ k<<<1, 32>>>(p); }}\nvoid go(long) {{ k<<<1, 32>>>(0); }}\n")
    project.write("b.cu", f"{CHECK}void go(int *);\nint main() {{ go(nullptr); {READ} }}\n")
    assert project.found() == [("a.cu", 3, "unchecked-error")]


def test_a_kernel_that_calls_unseen_code_may_cover_the_tail(project):
    text = ("__device__ void rest(float *, int);\n__global__ void k(float *p, int n) {\n"
            "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < n) p[i] = 0;\n  CALL\n}\n"
            "cudaError_t run(float *p, int n) { k<<<n / 64, 64>>>(p, n); return cudaGetLastError(); }\n")
    project.write("a.cu", text.replace("CALL", ""))
    project.write("b.cu", text.replace("CALL", "rest(p, n);"))
    assert project.found() == [("a.cu", 7, "truncated-grid")]


def test_the_debug_switch_prints_one_functions_states(project):
    project.write("a.cu", f"{KERNEL}static int other(int n) {{ int hidden = n; return hidden; }}\n"
                  "void run(int *p, int n) {\n  int threads = other(64);\n"
                  "  if (n > 3)\n    k<<<n, threads>>>(p);\n  *p = 0;\n}\n")
    project.env["LAUNCHLINT_DEBUG"] = "run"
    printed = project.lint("--no-cache").stderr
    assert "  given n > 3\n" in printed and "  threads = 64\n" in printed and "is unread if n > 3" in printed
    assert "hidden" not in printed
