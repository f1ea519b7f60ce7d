"""Checks that a .cu test which uses a library compiles against our declarations, and that its launches are decided."""
import pathlib
import sys
import tempfile

from support import Project

with tempfile.TemporaryDirectory() as folder:
    case, project = pathlib.Path(sys.argv[1]), Project(folder)
    project.write(case.name, case.read_text())
    for flags in (["--no-toolkit"], []):
        project.run(*project.clang_command(case.name, *flags), "-fsyntax-only", status=0)
        assert project.json(*flags, case.name)["undecided"] == []
