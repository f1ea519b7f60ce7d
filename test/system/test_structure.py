"""The layout that docs/design.md describes."""
import re

import pytest

from support import ROOT

LIB = ROOT / "lib"
USES = {names[0]: names[1:] for names in
        map(str.split, re.findall(r"^launchlint_layer\((.*)\)", (LIB / "CMakeLists.txt").read_text(), re.M))}


def below(folder):
    return {folder}.union(*map(below, USES[folder]))


def matches(pattern, *folders):
    """(file, match) for the code in these folders, comments included."""
    files = [file for folder in folders for file in sorted((LIB / folder).iterdir())]
    assert files
    return [(file.name, found) for file in files for found in re.findall(pattern, file.read_text(), re.M)]


def test_each_folder_is_a_target():
    assert sorted(USES) == sorted(path.name for path in LIB.iterdir() if path.is_dir())


@pytest.mark.parametrize("folder", USES)
def test_includes_point_one_way(folder):
    included = {name for _, name in matches(r'^#include "([A-Z]\w+)/', folder)}
    assert folder in included
    assert included <= below(folder)


def test_the_analysis_knows_no_clang():
    assert {"IR", "Engine", "Rules"} <= below("Analysis")
    assert matches(r"clang(?:::|/)\w+", *below("Analysis"), "../include/launchlint") == []


def test_the_lowering_knows_no_check():
    assert below("Lower").isdisjoint({"Link", "Engine", "Rules", "Config"})
    assert matches(r"launchlint/Analysis\.h", "Syntax", "Lower", "Parse", "Store") == []


def test_the_engine_names_no_library_function():
    modelled = {name.split("::")[-1] for _, name in matches(r'^ +\{"([\w:]+)", ', "Models", "Platform")}
    assert {"min", "cudaGetLastError", "size"} <= modelled
    assert [hit for hit in matches(r'"(\w+)"', "Engine", "Symbolic") if hit[1] in modelled] == []
    assert matches(r"\b_*(?:cu|cuda|hip)[A-Z]\w+", "Engine", "Symbolic") == []


def test_only_the_models_context_reaches_into_the_engine():
    inner = r'#include "Engine/(?:Interpreter|Machine|Evaluator|Executor)\.h"'
    outside = [folder for folder in USES if folder != "Engine"]
    assert sorted(file for file, _ in matches(inner, *outside)) == ["CallContext.cpp", "ModelTable.cpp"]


def test_rules_see_only_their_view():
    assert matches(r"FileFacts\.h", "Rules") == []


def test_every_budget_is_used():
    table = re.findall(r"^LAUNCHLINT_(BUDGET|TUNING)\((\w+),", (LIB / "Support/Budgets.def").read_text(), re.M)
    used = {name for _, name in matches(r"\b(?:Budget|Tuning)::\w+", *USES)} - {"Budget::Id"}
    assert used == {f"{kind.title()}::{name}" for kind, name in table}


@pytest.mark.parametrize("files, words", [
    (["lib/Rules/GridLimit.cpp", "docs/ci.md"], ["flow/", "grid-limit", "test_docs", "test_structure"]),
    (["test/flow/calls.cu"], ["calls"]),
    (["test/flow/calls.cu", "CMakeLists.txt"], ["all"])])
def test_a_change_selects_its_tests(project, files, words):
    assert project.run(ROOT / "tools/tests-for", *files, cwd=ROOT, status=0).stdout.split() == words
