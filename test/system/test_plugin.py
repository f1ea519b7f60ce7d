"""The module behaves in stock clang-tidy as any check does."""
import pytest

from support import NVCC, PLUGIN, findings, source

OURS = "--checks=-*,cuda-launch-*"
BOTH = pytest.mark.parametrize("llvm", [pytest.param(19, marks=pytest.mark.release), 22])


def test_targets_come_from_the_translated_database(project):
    project.write("a.cu", source(1024))
    project.database({"a.cu": "nvcc -gencode arch=compute_13,code=sm_13 -gencode arch=compute_90,code=sm_90 a.cu"})
    assert "over the sm_13 limit of 512" in project.tidy(OURS, "a.cu", status=0).stdout


def test_translating_with_no_toolkit_names_our_headers(project):
    project.write("a.cu", source())
    database = project.translated("--no-toolkit")
    assert "share/launchlint/include" in (database / "compile_commands.json").read_text()
    result = project.run("clang-tidy-22", f"--load={PLUGIN}", OURS, "-p", database, "a.cu", status=0)
    assert findings(result) == [("a.cu", 5, "block-limit")]


@BOTH
def test_fix_leaves_resizing_to_fix_notes(project, llvm):
    project.write("a.cu", source(checked=False))
    project.tidy(OURS, "--fix", "a.cu", llvm=llvm)
    assert "2048" in project.read("a.cu") and "cudaPeekAtLastError" in project.read("a.cu")
    project.tidy(OURS, "--fix-notes", "a.cu", llvm=llvm)
    assert "k<<<1, 1024>>>" in project.read("a.cu")
    project.assert_compiles("a.cu")


@BOTH
def test_exported_fixes_and_warnings_as_errors(project, llvm):
    project.write("a.cu", source(256, checked=False))
    project.tidy(OURS, "--export-fixes=fixes.yaml", "--warnings-as-errors=*", "a.cu", llvm=llvm, status=1)
    assert "cuda-launch-unchecked-error" in project.read("fixes.yaml")
    assert "cudaPeekAtLastError" in project.read("fixes.yaml")


def test_run_clang_tidy(project):
    project.write("a.cu", source())
    project.write(".clang-tidy", "Checks: '-*,cuda-launch-*'\n")
    result = project.run("run-clang-tidy-22", "-load", PLUGIN, "-p", project.translated(), status=0)
    assert findings(result) == [("a.cu", 5, "block-limit")]


@BOTH
def test_a_bad_option_is_an_error(project, llvm):
    project.write("a.cu", source())
    result = project.tidy("--config={Checks: 'cuda-*', CheckOptions: {TargetArch: sm_41}}", "a.cu", llvm=llvm, status=1)
    assert "unknown target 'sm_41'" in result.stdout


def test_extended_lambdas_with_cooperative_groups(project):
    project.write("a.cu", source() + "#include <cooperative_groups.h>\n")
    project.database({"a.cu": "nvcc --extended-lambda -c a.cu"})
    assert findings(project.tidy(OURS, "a.cu", status=0)) == [("a.cu", 5, "block-limit")]


@pytest.mark.skipif(not NVCC, reason="needs the toolkit")
def test_the_toolkits_headers_compile_with_a_plain_clang_command(project):
    project.write("a.cu", "#include <cooperative_groups.h>\n" + source())
    result = project.run("clang-tidy-22", f"--load={PLUGIN}", "--checks=-*,cuda-launch-*", "a.cu", "--", "-xcuda",
                         "--cuda-host-only", "-nocudalib", "-Wno-unknown-cuda-version", status=0)
    assert findings(result) == [("a.cu", 6, "block-limit")]
