"""Compares the verdicts on random kernels with a run of them on the CPU. SEED gives another round."""
import os
import pathlib

import pytest

from random_kernels import CUDA, SIMULATED, Kernels

CASES = 300
FAULTS = {"buffer-overrun": "buffer-overrun", "shared-overrun": "shared-overrun", "short-grid": "short-grid",
          "truncated-grid": "short-grid"}


def faults_when_run(project, cases, inputs):
    calls = "".join(f"f{index}(x);" for index in range(len(cases)))
    project.write("../run.cpp", SIMULATED + "".join(cases) +
                  f"int main() {{ for (int x = 0; x < {inputs}; ++x) {{ {calls} }} }}\n")
    project.run("clang++-22", "-std=c++17", "-O1", "-w", f"-I{pathlib.Path(__file__).parent}/Inputs", "../run.cpp",
                "-o", "../program", status=0)
    return {(int(line.split()[0]), line.split()[1]) for line in project.run("../program", status=0).stdout.splitlines()}


def verdicts(project, cases, faults):
    """What is reported of these faults, and the lines of the launches that are proved."""
    project.write("a.cu", CUDA + "".join(cases))
    checks = "--checks=-*," + ",".join(f"cuda-launch-{name}" for name in faults)
    reported = {(line, faults[check.removeprefix("cuda-launch-")]) for _, line, check in project.found(checks)}
    launches = project.json("report")["launches"]
    return reported, {launch["line"] for launch in launches if launch["verdicts"]["kernel"] == "proved"}


@pytest.mark.parametrize("has_input", [False, True])
def test_no_finding_without_a_fault_and_no_proof_with_one(project, has_input):
    generator = Kernels(f"{os.environ.get('SEED', 1)} {has_input}")
    cases = [generator.case(index, has_input) for index in range(CASES)]
    real = faults_when_run(project, cases, 256 if has_input else 1)
    reported, proved = verdicts(project, cases, FAULTS)
    assert sorted(reported - real) == []
    assert sorted(fault for fault in real if fault[0] in proved) == []
    assert len(reported) > CASES / 8 and len(proved) > CASES / 4
    if not has_input:
        assert sorted(fault for fault in real - reported if fault[1].endswith("overrun")) == []


def test_races_are_those_of_a_log_of_each_access(project):
    generator = Kernels(f"{os.environ.get('SEED', 1)} races")
    cases = [generator.team_case(index) for index in range(CASES)]
    real = faults_when_run(project, cases, 1)
    reported, _ = verdicts(project, cases, {"shared-race": "shared-race"})
    assert sorted(reported - real) == []
    harmful = {line for line, fault in real if fault == "harmful-race"}
    assert sorted(harmful - {line for line, _ in reported}) == [] and len(harmful) > CASES / 8

    project.lint("--fix-notes", "--checks=-*,cuda-launch-shared-race")
    left = {line for _, line, _ in project.found("--checks=-*,cuda-launch-shared-race")}
    mended = {(line, "harmful-race") for line in harmful - left}
    cases = project.read("a.cu").removeprefix(CUDA).splitlines(keepends=True)
    assert sorted(mended & faults_when_run(project, cases, 1)) == [] and len(mended) > CASES / 20
