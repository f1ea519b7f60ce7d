"""Compares the findings on random programs with what happens when they run. SEED gives another round."""
import os
import pathlib

import pytest

from random_programs import PRELUDE, Generator

RUNTIME = pathlib.Path(__file__).parent / "Inputs/recording_runtime.cpp"
LIMITS = "--checks=-*,cuda-launch-block-limit,cuda-launch-grid-limit,cuda-launch-empty"
FUNCTIONS = 250


def compare(project, inputs):
    """The faults that launchlint reports, and those that some input causes."""
    generator = Generator(f"{os.environ.get('SEED', 1)} {inputs}")
    names = [f"f{index}" for index in range(FUNCTIONS)]
    project.write("a.cu", PRELUDE + "".join(generator.function(name, inputs) for name in names))
    project.write("../list.cpp", "using Function = void(unsigned char, unsigned char);\n"
                  f"Function {', '.join(names)};\nextern Function *const functions[] = {{{', '.join(names)}, 0}};\n")
    project.env["LAUNCHLINT_NO_TOOLKIT"] = "1"
    flags = [word for word in project.clang_command("a.cu") if word != "-fgpu-rdc"]
    project.run(*flags, "-O1", "-w", "-o", "../a.o", status=0)
    project.run("clang++-22", "-O1", "../a.o", "../list.cpp", RUNTIME, "-o", "../program", status=0)
    lines = project.run("../program", status=0).stdout.splitlines()
    return ({(line, check) for _, line, check in project.found(LIMITS)},
            {(int(line.split()[0]), line.split()[1]) for line in lines})


@pytest.mark.parametrize("inputs", [["x"], ["x", "y"]], ids=len)
def test_every_finding_is_reproduced_by_some_input(project, inputs):
    reported, real = compare(project, inputs)
    assert sorted(reported - real) == []
    assert len(reported) > 50


def test_with_no_input_exactly_the_rejected_launches_are_found(project):
    reported, real = compare(project, [])
    assert sorted(reported ^ real) == [] and len(real) > 50
