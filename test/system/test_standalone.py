"""The wheel and the standalone archive, on a machine that has no LLVM and no toolkit."""
import glob
import os
import shutil

import pytest
import yaml

from language_client import LanguageClient
from support import BUILD, ROOT, findings, source, standalone

pytestmark = pytest.mark.release

ELSEWHERE = [str(BUILD), "/usr/lib/llvm-*", "/usr/lib/clang", "/usr/include/clang", "/usr/local/cuda*",
             "/usr/lib/*/libLLVM*", "/usr/lib/*/libclang*"]


def hiding(project, *patterns):
    """The start of a command that sees the matching folders and files as empty."""
    folder, file = project.scratch / "empty", project.write("../nothing", "")
    folder.mkdir(exist_ok=True)
    paths = {os.path.realpath(path) for pattern in patterns for path in glob.glob(pattern)}
    return ["proot", *(f"--bind={folder if os.path.isdir(path) else file}:{path}" for path in sorted(paths))]


@pytest.fixture(params=["wheel", "archive"])
def prefix(project, request):
    place = project.scratch / "a place"
    if request.param == "archive":
        shutil.unpack_archive(standalone("*-standalone-*.tar.gz"), place)
        return next(place.iterdir())
    project.run("/usr/bin/python3", "-m", "venv", place, status=0)
    project.run(place / "bin/python", "-m", "pip", "install", "--no-index", standalone("*.whl"), status=0)
    return place


def test_it_lints_and_serves_with_llvm_hidden(project, prefix):
    hidden = hiding(project, *ELSEWHERE)
    assert project.run(*hidden, "clang-tidy-22", "--version").returncode != 0
    program = [*hidden, str(prefix / "bin/launchlint")]
    text = "#include <torch/extension.h>\n#include <vector>\n" + source("std::vector<int>(2048).size()")
    file = project.write("a.cu", text)
    assert findings(project.run(*program, status=1)) == [("a.cu", 7, "block-limit")]
    assert "## Why" in project.run(*program, "--explain=cuda-launch-empty", status=0).stdout
    assert "blocks_per_sm" in project.run(*program, "report", "--format=html", status=0).stdout
    assert "plugin" in project.run(*program, "--plugin-path", status=2).stderr
    with LanguageClient([*program, "server", "--stdio"], project.root, project.env) as server:
        assert [each["code"] for each in server.open(file, text)] == ["cuda-launch-block-limit"]
        server.send({"method": "exit"})

    result = project.run(*hiding(project, *ELSEWHERE, "/usr/include"), prefix / "bin/launchlint", "--no-cache",
                         status=2)
    assert "C++" in result.stderr and "headers" in result.stderr and "incomplete" in result.stderr
    assert "LLVM Exceptions" in (prefix / "share/doc/launchlint/licenses/LLVM.txt").read_text()


def test_the_github_action_annotates_with_a_given_wheel(repository):
    step = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]
    repository.write("a.cu", source())
    repository.env.update(RUNNER_TEMP=str(repository.scratch), GITHUB_PATH=str(repository.scratch / "path"),
                          WHEEL=str(standalone("*.whl")), ARGS="--format=github\n--checks=cuda-risk-*\n",
                          PATH="/usr/bin:/bin")
    assert "::error file=a.cu,line=5" in repository.run("bash", "-euc", step["run"], status=1).stdout
