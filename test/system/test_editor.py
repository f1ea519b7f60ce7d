"""launchlint-clangd, over the language server protocol."""
import os

import pytest

from language_client import LanguageClient
from support import BUILD, CHECK, KERNEL, source

SERVER = BUILD / "bin/launchlint-clangd"
pytestmark = pytest.mark.skipif(not SERVER.exists(), reason="built without clangd")


def client(project):
    return LanguageClient([str(SERVER), "--background-index=false"], project.root, project.env)


def shown(diagnostics):
    return sorted((each["range"]["start"]["line"] + 1, each["code"]) for each in diagnostics)


def opened(project, name="a.cu"):
    with client(project) as server:
        return server.open(project.root / name, project.read(name))


@pytest.mark.parametrize("toolkit", [True, False])
@pytest.mark.parametrize("database", [True, False])
def test_works_with_no_configuration(repository, database, toolkit):
    repository.write("inc/size.h", "inline int threads() { return min(4096, 2048); }\n")
    repository.write("a.cu", '#include "size.h"\n' + source("threads()"))
    if database:
        repository.write("flags.rsp", "-Iinc")
        repository.database({"a.cu": "/absent/nvcc -optf flags.rsp -gencode arch=compute_100f,code=sm_100f "
                                     "--expt-relaxed-constexpr -Xcompiler -fPIC -x cu -c a.cu -o a.o"})
    if not toolkit:
        repository.env["LAUNCHLINT_NO_TOOLKIT"] = "1"
    diagnostics = opened(repository)
    assert shown(diagnostics) == [(6, "cuda-launch-block-limit")]
    assert ("sm_100" in diagnostics[0]["message"]) == database
    assert diagnostics[0]["relatedInformation"][0]["location"]["uri"].endswith("size.h")


def test_quick_fixes_mend_the_file(project):
    text = source(checked=False)
    file = project.write("a.cu", text)
    with client(project) as server:
        diagnostics = server.open(file, text)
        assert shown(diagnostics) == [(5, "cuda-launch-block-limit"), (5, "cuda-launch-unchecked-error")]
        for left in (1, 0):
            lines = text.split("\n")
            edits = diagnostics[0]["codeActions"][0]["edit"]["changes"][file.as_uri()]
            for edit in sorted(edits, key=lambda edit: -edit["range"]["start"]["line"]):
                start, end = edit["range"]["start"], edit["range"]["end"]
                lines[start["line"]:end["line"] + 1] = [
                    lines[start["line"]][:start["character"]] + edit["newText"] + lines[end["line"]][end["character"]:]]
            text = "\n".join(lines)
            diagnostics = server.change(file, text)
            assert len(diagnostics) == left


def test_half_typed_code_and_clangds_own_features(project):
    text = source().replace("  k<<<1, 2048>>>", "  dim3 b(64, 32); for (int i = 0; i < 2; ++i) k<<<i + 1, b>>>")
    file = project.write("a.cu", text)
    with client(project) as server:
        server.open(file, text)
        for length in range(text.index("void run"), len(text), 2):
            server.change(file, text[:length])
        assert shown(server.change(file, text)) == [(5, "cuda-launch-block-limit")]
        place = {"textDocument": {"uri": file.as_uri()}, "position": {"line": 4, "character": 46}}
        assert server.request("textDocument/definition", place)[0]["range"]["start"]["line"] == 2


def test_kernels_and_helpers_in_headers(project):
    project.write("lib.cuh", f"#pragma once\n{CHECK}inline void verify() {{ CHECK(cudaGetLastError()); }}\n"
                  "inline void onlySync() { CHECK(cudaDeviceSynchronize()); }\n"
                  "__global__ void tiled(int *p) { __shared__ int t[32]; *p = t[threadIdx.x]; }\n"
                  "inline void go(int *p) { tiled<<<1, 32>>>(p); }\n")
    project.write("a.cu", '#include "lib.cuh"\nvoid a(int *p) { tiled<<<1, 64>>>(p); verify(); }\n'
                  "void b(int *p) { tiled<<<1, 32>>>(p); onlySync(); }\nvoid c(int *p) { go(p); }\n")
    assert shown(opened(project)) == [(2, "cuda-launch-shared-overrun"), (3, "cuda-launch-unchecked-error"),
                                      (4, "cuda-launch-unchecked-error")]
    assert [each for each in opened(project, "lib.cuh") if each["severity"] == 1] == []


@pytest.mark.parametrize("name, text, expected", [
    (".clang-tidy", "Checks: '-*,bugprone-use-after-move'", ["block-limit", "unchecked-error"]),
    (".clang-tidy", "Checks: -cuda-launch-block-limit", ["unchecked-error"]),
    (".clangd", "Diagnostics: {ClangTidy: {Remove: cuda-launch-unchecked-error}}", ["block-limit"]),
    (".clangd", "CompileFlags: {Add: -DSMALL}", ["unchecked-error"]),
])
def test_the_users_files_have_the_last_word(project, name, text, expected):
    project.write("a.cu", f"{KERNEL}#ifdef SMALL\n#define N 32\n#else\n#define N 2048\n#endif\n"
                  "void run(int *p) { k<<<1, N>>>(p); }\n")
    project.write(name, text)
    assert shown(opened(project)) == [(7, f"cuda-launch-{check}") for check in expected]


def test_the_baseline_is_honoured(repository):
    repository.write("a.cu", source())
    repository.lint("--write-baseline=old.json", status=0)
    repository.write(".clang-tidy", "CheckOptions: {Baseline: old.json}")
    repository.write("a.cu", source(checked=False))
    assert shown(opened(repository)) == [(5, "cuda-launch-unchecked-error")]


def test_plain_cpp_is_left_to_clangd(project):
    project.write("a.cpp", "#include <vector>\nstd::vector<int> numbers = missing;\n")
    assert shown(opened(project, "a.cpp")) == [(2, "undeclared_var_use")]


def test_absent_libraries_and_the_builds_macros(repository):
    repository.write("Makefile", "a.o: a.cu\n\tnvcc -arch=sm_86 -c a.cu\n")
    repository.write("a.cu",
                     f"#include <torch/extension.h>\n{KERNEL}#ifdef WITH_CUDA\ncudaError_t run(at::Tensor t) {{\n"
                     "  k<<<1, 2048>>>(t.no_such_method().data_ptr<int>());\n  return cudaGetLastError();\n}\n#endif\n")
    diagnostics = opened(repository)
    assert shown(diagnostics) == [(5, "cuda-launch-block-limit")] and "sm_86" in diagnostics[0]["message"]


def test_own_headers_under_isystem(repository):
    repository.write("inc/size.h", "inline int threads() { return 2048; }\n")
    repository.write("a.cu", "#include <size.h>\n" + source("threads()"))
    repository.database({"a.cu": "nvcc -isystem inc -c a.cu"})
    assert shown(opened(repository)) == [(6, "cuda-launch-block-limit")]


def test_a_plain_header_with_launches_is_read_as_cuda(repository):
    repository.write("a.h", source().replace("void run", "inline void run"))
    (diagnostic,) = opened(repository, "a.h")
    assert diagnostic["code"] == "cuda-launch-block-limit"
    page = diagnostic["codeDescription"]["href"].removeprefix("file://")
    assert page.endswith("cuda-launch-block-limit.md") and os.path.exists(page)
