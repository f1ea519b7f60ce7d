"""The hooks, under the real pre-commit and git."""
import os
import re
import shutil

import pytest

from support import BUILD, ROOT, findings, source, standalone

BAD = [("a.cu", 5, "block-limit")]


def publish(project):
    """A git URL for the sources as they are now."""
    copy = project.scratch / "published"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", "build*", ".*cache"))
    project.run("sh", "-c", "git init -q && git add . && git commit -qm sources", cwd=copy, status=0)
    return copy.as_uri(), project.run("git", "rev-parse", "HEAD", cwd=copy).stdout.strip()


def install_hook(repository, hook, args=""):
    url, revision = publish(repository)
    repository.env["PRE_COMMIT_HOME"] = str(repository.scratch / "pre-commit")
    repository.write(".pre-commit-config.yaml",
                     f"repos: [{{repo: '{url}', rev: {revision}, hooks: [{{id: {hook}, args: [{args}]}}]}}]\n")
    repository.run("/usr/bin/pre-commit", "install", status=0)


def commit(repository, status):
    return repository.run("sh", "-c", "git add . && git commit -m change 2>&1", status=status)


def hide_installed_launchlint(project):
    folders = project.env["PATH"].split(":")
    project.env["PATH"] = ":".join(folder for folder in folders if not os.path.exists(f"{folder}/launchlint"))


def test_hook_blocks_a_bad_launch_and_passes_the_fixed_file(repository):
    repository.env["PATH"] = f"{BUILD}/bin:{repository.env['PATH']}"
    install_hook(repository, "launchlint")
    repository.database({"other.cu": "nvcc other.cu"})
    repository.write("a b.cu", source())
    repository.write("c.cuh", source(0).replace("void run", "inline void run"))
    assert findings(commit(repository, 1)) == [("a b.cu", 5, "block-limit"), ("c.cuh", 5, "empty")]
    repository.write("a b.cu", source(256))
    repository.write("c.cuh", "#pragma once\n")
    commit(repository, 0)


def test_fixing_hook_mends_the_file_for_the_next_try(repository):
    repository.env["PATH"] = f"{BUILD}/bin:{repository.env['PATH']}"
    install_hook(repository, "launchlint-fix")
    repository.write("a.cu", source(256, checked=False))
    commit(repository, 1)
    assert "cudaPeekAtLastError" in repository.read("a.cu")
    commit(repository, 0)


def test_hook_says_what_to_install(repository):
    hide_installed_launchlint(repository)
    repository.write("../bare/dpkg-query", "#!/bin/sh\nexit 1\n").chmod(0o755)
    repository.env["PATH"] = f"{repository.scratch}/bare:{repository.env['PATH']}"
    install_hook(repository, "launchlint")
    repository.write("a.cu", source())
    assert "apt-get install clang-22" in commit(repository, 1).stdout


@pytest.mark.release
def test_hook_builds_once_from_its_own_clone(repository):
    hide_installed_launchlint(repository)
    install_hook(repository, "launchlint")
    repository.write("a.cu", source())
    assert findings(commit(repository, 1)) == BAD
    (program,) = (repository.scratch / "pre-commit").glob("*/build-hook/bin/launchlint")
    built = program.stat().st_mtime_ns
    repository.write("a.cu", source(256))
    commit(repository, 0)
    assert program.stat().st_mtime_ns == built


def test_hook_blocks_a_header_that_breaks_an_unchanged_file(repository):
    repository.env["PATH"] = f"{BUILD}/bin:{repository.env['PATH']}"
    install_hook(repository, "launchlint", args="--, -DSCALE=2")
    repository.write("size.h", "#define THREADS 128\n")
    repository.write("a.cu", '#include "size.h"\n' + source("THREADS * SCALE"))
    assert "rev names" not in commit(repository, 0).stdout
    repository.write("size.h", "#define THREADS 1024\n")
    assert findings(commit(repository, 1)) == [("a.cu", 6, "block-limit")]


def test_hook_says_when_the_installed_version_is_another(repository):
    repository.write("../old/launchlint", '#!/bin/sh\necho launchlint 0.1.0 "$@"\n').chmod(0o755)
    repository.env["PATH"] = f"{repository.scratch}/old:{repository.env['PATH']}"
    install_hook(repository, "launchlint")
    repository.write("a.cu", source(256))
    output = commit(repository, 0).stdout
    assert "old/launchlint is version 0.1.0" in output and "launchlint 0.1.0 --affected a.cu" in output


@pytest.mark.release
def test_the_manuals_hook_installs_the_wheel_and_compiles_nothing(repository):
    hide_installed_launchlint(repository)
    for compiler in ("cmake", "ninja"):
        repository.write(f"../bare/{compiler}", "#!/bin/sh\nexit 1\n").chmod(0o755)
    repository.env["PATH"] = f"{repository.scratch}/bare:{repository.env['PATH']}"
    repository.env["PRE_COMMIT_HOME"] = str(repository.scratch / "pre-commit")
    snippets = re.findall("```yaml\n(.*?)```", (ROOT / "docs/pre-commit.md").read_text(), re.S)
    (snippet,) = [each for each in snippets if "repo: local" in each]
    repository.write(".pre-commit-config.yaml", re.sub("<.*>", str(standalone("*.whl")), snippet))
    repository.run("/usr/bin/pre-commit", "install", status=0)
    repository.write("a.cu", source())
    assert findings(commit(repository, 1)) == BAD
    repository.write("a.cu", source(256))
    commit(repository, 0)
