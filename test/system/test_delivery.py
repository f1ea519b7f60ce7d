"""The packages and the CMake integration."""
import shutil

import pytest

from language_client import LanguageClient
from support import BUILD, PACKAGES, ROOT, findings, source

BAD = [("a.cu", 5, "block-limit")]


def assert_works_under(project, prefix):
    program = prefix / "bin/launchlint"
    file = project.write("a.cu", source())
    project.env["LAUNCHLINT_NO_TOOLKIT"] = "1"
    assert findings(project.run(program, status=1)) == BAD
    assert "## Why" in project.run(program, "--explain=cuda-launch-empty", status=0).stdout
    assert "<table>" in project.run(program, "report", "--format=html", status=0).stdout
    plugin = project.run(program, "--plugin-path", status=0).stdout.strip()
    assert plugin == f"{prefix}/lib/LaunchLint.so"
    project.run(program, "translate", "-o", "../clang", status=0)
    database = project.read("../clang/compile_commands.json")
    assert str(prefix) in database and str(BUILD) not in database
    assert findings(project.run("clang-tidy-22", f"--load={plugin}", "--checks=cuda-*", "-p=../clang", "a.cu")) == BAD
    assert (prefix / "share/bash-completion/completions/launchlint").stat().st_size > 0
    if (BUILD / "bin/launchlint-clangd").exists():
        with LanguageClient([f"{program}-clangd"], project.root, project.env) as server:
            assert [each["code"] for each in server.open(file, source())] == ["cuda-launch-block-limit"]


@pytest.mark.release
@pytest.mark.parametrize("kind", ["TGZ", "DEB"])
def test_packages(project, kind):
    out = project.scratch / "out"
    project.run("cpack", "-G", kind, "--config", PACKAGES / "CPackConfig.cmake", "-B", out, status=0)
    (package,) = out.glob("launchlint*")
    if kind == "DEB":
        depends = project.run("dpkg-deb", "-f", package, "Depends", status=0).stdout
        assert all(name in depends for name in ("libclang-cpp22", "libllvm22", "clang-tidy-22"))
        project.run("dpkg-deb", "-x", package, "../unpacked", status=0)
    else:
        shutil.unpack_archive(package, project.scratch / "unpacked")
    shutil.rmtree(out)
    assert_works_under(project, next((project.scratch / "unpacked").iterdir()))


def test_installed_package_gives_cmake_a_lint_target(project):
    prefix = project.scratch / "a prefix"
    project.run("cmake", "--install", BUILD, "--prefix", prefix, status=0)
    assert_works_under(project, prefix)
    project.write("a.cu", source("THREADS"))
    project.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(Demo CXX)\n"
                  "find_package(LaunchLint REQUIRED)\nlaunchlint_add_target(lint)\nadd_library(demo a.cu)\n"
                  "set_source_files_properties(a.cu PROPERTIES LANGUAGE CXX COMPILE_OPTIONS '-xcuda')\n"
                  "target_compile_definitions(demo PRIVATE THREADS=2048)\n".replace("'", ""))
    project.run("cmake", "-GNinja", "-B../elsewhere", f"-DCMAKE_PREFIX_PATH={prefix}", status=0)
    assert findings(project.run("cmake", "--build", "../elsewhere", "--target", "lint", status=1)) == BAD


def test_another_llvm_gets_a_clear_message(project):
    project.write("llvm/LLVMConfig.cmake", "set(LLVM_VERSION_MAJOR 19)\nset(LLVM_PACKAGE_VERSION 19.1.0)\n")
    result = project.run("cmake", "-S", ROOT, "-B", "out", f"-DLLVM_DIR={project.root}/llvm", status=1)
    assert "needs LLVM 22" in result.stderr and "19.1.0" in result.stderr


def test_clangd_is_left_out_without_its_archives(project):
    result = project.run("cmake", "-S", ROOT, "-B", "out", "-DclangdMain_LIBRARY=OFF", status=0)
    assert "launchlint-clangd is left out" in result.stdout
