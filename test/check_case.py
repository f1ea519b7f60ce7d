"""Runs one .cu test through every front end, and then through the fixes.

`CHECK:` lines describe the diagnostics, and any other warning fails the test. `FIXED:` lines describe the file
after --fix-notes, which must compile, and which a second run must leave alone. `VALUE:` lines describe what the engine
believes at each call of launchlint_explain.
"""
import argparse
import json
import operator
import pathlib
import re
import subprocess
import sys
import tempfile

from support import FOR_RELEASE, LAUNCHLINT, PLUGIN, ROOT, Project

FILECHECK = "/usr/lib/llvm-22/bin/FileCheck"
HOST_PASS = ("--cuda-host-only", "-nocudalib")


def match(case, who, text, *options):
    command = [FILECHECK, case, "--allow-empty", "--dump-input-context=40", *options]
    if subprocess.run(command, input=text, text=True, check=False).returncode:
        sys.exit(f"the output of {who} does not match")


def as_clang_tidy_prints(findings):
    """The command's text folds and ranks them."""
    def line(item, kind, tail=""):
        return f"{item['file']}:{item['line']}:{item['column']}: {kind}: {item['message']}{tail}\n"

    return "".join(line(each, "warning", f" [{each['check']}]") + "".join(line(note, "note") for note in each["notes"])
                   for each in sorted(findings, key=operator.itemgetter("file", "line", "column", "check")))


def match_diagnostics(case, who, text):
    lines = re.findall(r"^\S+:\d+:\d+: (?:warning|note): .*\n", text, re.M)
    match(case, who, "".join(lines), "--implicit-check-not={{warning: .*\\[cuda-}}")


def match_values(case, result):
    printed = re.findall(r"^(\S+?:(\d+):\d+: value: .*\n)", result.stderr, re.M)
    values = {(int(line), text) for text, line in printed}
    match(case, "the marker", "".join(text for _, text in sorted(values)), "--check-prefix=VALUE",
          "--implicit-check-not=value:")


def main(scratch):
    parser = argparse.ArgumentParser()
    parser.add_argument("case", type=pathlib.Path)
    parser.add_argument("--checks", default="cuda-launch-*,-cuda-launch-unchecked-error")
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("--broken", action="store_true", help="it does not compile, so only the command is asked")
    parser.add_argument("--host-only", action="store_true", help="Clang's device pass cannot compile it")
    parser.add_argument("--without-nvcc", action="store_true", help="it needs a library that only we declare")
    given = parser.parse_args()

    project, name, text = Project(scratch), given.case.name, given.case.read_text()
    project.write(name, text)
    project.env["CPLUS_INCLUDE_PATH"] = str(ROOT / "test/Inputs")
    options = {"TargetArch": given.arch, **dict(option.split("=", 1) for option in given.option)}
    project.write(".clang-tidy", json.dumps({"Checks": f"-*,-cuda-*,{given.checks}", "CheckOptions": options}))

    for flags in (["--no-toolkit"], [], ["--full-parse"]):
        result = project.lint("--no-cache", "--format=json", *flags, name)
        assert result.returncode in (0, 1), result.stderr
        output = json.loads(result.stdout)
        assert not output["not_analysed"], output["not_analysed"]
        match_diagnostics(given.case, f"launchlint {flags}", as_clang_tidy_prints(output["findings"]))
    if "VALUE:" in text:
        debugging = ["env", "LAUNCHLINT_DEBUG=1", LAUNCHLINT, "--no-cache", "--no-toolkit", name]
        match_values(given.case, project.run(*debugging))
    if given.broken:
        return
    match_diagnostics(given.case, "the plugin", project.tidy(name, status=0).stdout)
    if FOR_RELEASE:
        match_diagnostics(given.case, "the plugin in clang-tidy 19", project.tidy(name, llvm=19, status=0).stdout)
    flags = [word for word in project.clang_command(name)[1:-2] if word not in HOST_PASS]
    has_toolkit = "-nocudainc" not in flags
    if has_toolkit and not given.host_only:
        match_diagnostics(given.case, "the plugin's device pass", project.run(
            "clang-tidy-22", f"--load={PLUGIN}", name, "--", *flags, "--cuda-device-only", status=0).stdout)

    project.lint("--fix-notes", name)
    fixed = project.read(name)
    if "FIXED:" in text:
        match(given.case, "--fix-notes", re.sub(r"(?m) *// (CHECK|FIXED).*", "", fixed), "--check-prefix=FIXED")
    if fixed != text:
        project.assert_compiles(name, with_nvcc=not given.without_nvcc)
        project.lint("--fix-notes", name)
        assert project.read(name) == fixed, "a second run of the fixes changed the file again"


with tempfile.TemporaryDirectory() as folder:
    main(folder)
