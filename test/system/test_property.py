"""Compares the findings on random programs with what happens when they run. SEED gives another round."""
import collections
import itertools
import os
import pathlib

import pytest

from random_programs import PRELUDE, WAYS, Generator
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


def spread_program():
    generator = Generator(f"{os.environ.get('SEED', 1)} spread")
    files = collections.defaultdict(str, {"a.cu": PRELUDE})
    for name, way in zip(NAMES, itertools.cycle(WAYS)):
        for file, text in generator.spread_function(name, way).items():
            files[file] += text
    return files


def write_spread(project, files, after):
    for file, text in files.items():
        project.write(file, (f'#include "ways.h"\n{after}\n' if file.endswith(".cpp") else "") + text)


def test_checks_in_other_files_count(project):
    write_spread(project, spread_program(),
                 f"#include <cuda_runtime.h>\n{CHECK}#define AFTER() CHECK(cudaGetLastError())")
    checked = project.json("--checks=-*,cuda-launch-unchecked-error")
    assert checked["findings"] == checked["undecided"] == [] and checked["summary"]["launches"] > FUNCTIONS


@pytest.mark.parametrize("is_library", [True, False])
def test_a_program_gets_the_same_findings_whole_and_spread(project, is_library):
    files = spread_program()
    if not is_library:
        files["main.cpp"] = "int main() {}\n"
    others = [file for file in files if file.endswith(".cpp")]
    checks = f"{LIMITS},cuda-launch-unchecked-error"
    project.write("a.cu", f"{files['a.cu']}{files['ways.h']}#define AFTER()\n" + "".join(map(files.get, others)))
    whole = project.found(checks)
    write_spread(project, files, "#define AFTER()")
    spread = project.found(checks)
    assert sorted(set(spread) ^ set(whole)) == []

    real = faults_when_run(project, *[file for file in others if file != "main.cpp"])
    reported = {(line, check) for _, line, check in spread}
    unchecked = {fault for fault in real if fault[1] == "unchecked-error"}
    assert sorted(real - reported) == []
    assert len(unchecked) > FUNCTIONS and len(real - unchecked) > 50
