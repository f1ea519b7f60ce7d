"""Compares the findings on random programs with what happens when they run. SEED gives another round."""
import os
import pathlib

import pytest

from random_programs import PRELUDE, Generator
from support import CHECK

RUNTIME = pathlib.Path(__file__).parent / "Inputs/recording_runtime.cpp"
LIMITS = "--checks=-*,cuda-launch-block-limit,cuda-launch-grid-limit,cuda-launch-empty"
FUNCTIONS = 250
NAMES = [f"f{index}" for index in range(FUNCTIONS)]


def faults_when_run(project, *others):
    project.write("../list.cpp", "using Function = void(unsigned char, unsigned char);\n"
                  f"Function {', '.join(NAMES)};\nextern Function *const functions[] = {{{', '.join(NAMES)}, 0}};\n")
    project.env["LAUNCHLINT_NO_TOOLKIT"] = "1"
    flags = [word for word in project.clang_command("a.cu") if word != "-fgpu-rdc"]
    project.run(*flags, "-O1", "-w", "-o", "../a.o", status=0)
    project.run("clang++-22", "-O1", "../a.o", "../list.cpp", *others, RUNTIME, "-o", "../program", status=0)
    return {(int(line.split()[0]), line.split()[1]) for line in project.run("../program", status=0).stdout.splitlines()}


def compare(project, inputs):
    """The faults of size that launchlint reports, and those that some input causes."""
    generator = Generator(f"{os.environ.get('SEED', 1)} {inputs}")
    project.write("a.cu", PRELUDE + "".join(generator.function(name, inputs) for name in NAMES))
    real = {fault for fault in faults_when_run(project) if fault[1] != "unchecked-error"}
    return {(line, check) for _, line, check in project.found(LIMITS)}, real


@pytest.mark.parametrize("inputs", [["x"], ["x", "y"]], ids=len)
def test_every_finding_is_reproduced_by_some_input(project, inputs):
    reported, real = compare(project, inputs)
    assert sorted(reported - real) == []
    assert len(reported) > 50


def test_with_no_input_exactly_the_rejected_launches_are_found(project):
    reported, real = compare(project, [])
    assert sorted(reported ^ real) == [] and len(real) > 50


def test_recall_when_the_program_is_spread_over_files_and_its_checks_are_deleted(project):
    generator = Generator(f"{os.environ.get('SEED', 1)} spread")
    operators, callers, sizes = ("".join(texts) for texts in zip(*map(generator.spread_function, NAMES)))
    project.write("a.cu", PRELUDE + operators)
    project.write("sizes.cpp", sizes)
    project.write("callers.cpp", f"#include <cuda_runtime.h>\n{CHECK}"
                  f"#define AFTER() CHECK(cudaGetLastError())\n{callers}")
    checked = project.json("--checks=-*,cuda-launch-unchecked-error")
    assert checked["findings"] == checked["undecided"] == [] and checked["summary"]["launches"] > FUNCTIONS

    project.write("callers.cpp", f"#define AFTER()\n{callers}")
    real = faults_when_run(project, "callers.cpp", "sizes.cpp")
    reported = {(line, check) for _, line, check in project.found(f"{LIMITS},cuda-launch-unchecked-error")}
    unchecked = {fault for fault in real if fault[1] == "unchecked-error"}
    of_size = real - unchecked
    assert sorted(unchecked - reported) == [] and len(unchecked) > FUNCTIONS
    assert len(of_size & reported) >= 0.98 * len(of_size) > 50
