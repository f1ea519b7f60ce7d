"""Bad input gets a clear error and costs only the file that it concerns."""
import os
import pathlib
import random
import re
import shutil
import signal
import subprocess
import time

import pytest

from support import BUILD, KERNEL, LAUNCHLINT, ROOT, findings, source

GOOD = [("good.cu", 5, "block-limit")]
HANGS = source() + "#pragma clang __debug overflow_stack\n"
ENDLESS = source() + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40)) + "#define M0\nM40\n"


def errors(result):
    assert result.returncode == 2, result.stderr
    return [line for line in result.stderr.splitlines() if line.startswith("launchlint: error: ")]


@pytest.mark.parametrize("arguments, cause", [
    (["--arch=sm_41"], "unknown target 'sm_41'"),
    (["--checks=cuda-launch-blok"], "unknown check 'cuda-launch-blok'"),
    (["--explain", "nothing"], "unknown check"),
    (["--bogus"], "unknown option '--bogus'"),
    (["--format=xml"], "'xml' is not a format"),
    (["--shard=3/2"], "'3/2' is not K/N"),
    (["--baseline=absent.json"], "absent.json: No such file"),
    (["--resources=good.cu"], "good.cu: no register figures"),
    (["absent.cu"], "absent.cu: No such file"),
    (["occupancy", "--arch=sm_86", "--block=16x"], "'16x' is not a size"),
])
def test_bad_usage(project, arguments, cause):
    project.write("good.cu", source())
    (line,) = errors(project.lint(*arguments))
    assert cause in line


@pytest.mark.parametrize("name, content, cause", [
    ("bad.cu", source().encode("utf-16"), "UTF-16"),
    ("bad.cu", b"\x7fELF\0\0\x01k<<<", "binary"),
    ("bad.cu", source() + "#pragma clang __debug parser_crash\n", "the parser crashed"),
    ("bad.cu", HANGS, "the parser crashed|it took more than"),
    ("bad.cu", ENDLESS, "it took more than 10 s|gave up|crashed"),
    ("bad.cu", '#include "/dev/zero"\n' + source(), "not a regular file"),
    ("compile_commands.json", "[{", "not valid JSON"),
    ("compile_commands.json", "", "empty"),
    ("compile_commands.json", "[]", "no entries"),
    ("compile_commands.json", "[" * 100000, "nested"),
    ("compile_commands.json", '[{"file": 1}]', "entry 1"),
], ids=lambda value: re.sub(r"\W", "", value[-14:]) if isinstance(value, str) else "bytes")
def test_other_files_are_still_linted(project, name, content, cause):
    project.write("good.cu", source())
    project.write(name, content)
    result = project.lint("--timeout=10")
    (line,) = errors(result)
    assert name in line and re.search(cause, line) and GOOD[0] in findings(result)


@pytest.mark.parametrize("flags, cause", [("-optf absent.rsp", "absent.rsp: No such file"),
                                          ("-optf self.rsp", "self.rsp includes itself"),
                                          ("-arch=sm_41", "unknown target")])
def test_a_bad_command_costs_one_file(project, flags, cause):
    project.write("self.rsp", "-optf self.rsp")
    project.write("good.cu", source())
    project.write("bad.cu", source())
    project.database({"bad.cu": f"nvcc {flags} bad.cu", "good.cu": "nvcc good.cu"})
    result = project.lint()
    (line,) = errors(result)
    assert "bad.cu" in line and cause in line and findings(result) == GOOD


@pytest.mark.parametrize("text, cause", [
    ("Checks: [", ".clang-tidy"),
    ("Checks: cuda-launch-nothing", "unknown check"),
    ("CheckOptions: {TargetArc: sm_80}", "did you mean 'TargetArch'"),
    ("CheckOptions: {cuda-launch-empty.Colour: red}", "unknown option"),
    ("CheckOptions: {ErrorCheckScope: file}", "none of statement, function and callers"),
])
def test_a_bad_configuration_costs_its_folder(project, text, cause):
    project.write("good.cu", source())
    project.write("sub/bad.cu", source())
    project.write("sub/.clang-tidy", text)
    result = project.lint()
    (line,) = errors(result)
    assert "sub/.clang-tidy" in line and cause in line and findings(result) == GOOD


def test_a_baseline_from_a_later_release_is_refused(project):
    project.write("good.cu", source())
    project.write("old.json", '{"version": 2, "findings": []}')
    assert "baseline version 2 is not known" in errors(project.lint("--baseline=old.json"))[0]


def test_a_huge_file_is_refused(project):
    os.truncate(project.write("huge.cu", source()), 65 << 20)
    assert "huge.cu: the file is over the limit of 64 MiB" in errors(project.lint())[0]


def test_a_folder_with_no_cuda_says_so(project):
    project.write("main.cpp", "int main() {}\n")
    assert "no CUDA kernel launches in 1 source file" in project.lint(status=0).stderr


def test_nothing_from_a_checkout_is_run_and_nothing_is_written(repository):
    repository.write("good.cu", source())
    repository.write("nvcc", f"#!/bin/sh\ntouch {repository.root}/ran\n").chmod(0o755)
    repository.write("plugin.c", '#include <stdio.h>\n__attribute__((constructor)) void f() { fopen("ran", "w"); }')
    repository.run("clang-22", "-shared", "-fPIC", "plugin.c", "-o", "plugin.so", status=0)
    repository.run("git", "config", "core.fsmonitor", "./nvcc", status=0)
    flags = "-fplugin=./plugin.so -Xclang -load -Xclang ./plugin.so -MD -MF dep -ftime-trace=trace -o out -save-temps"
    repository.write(".clang-tidy", "ExtraArgs: [-fplugin=./plugin.so]\n")
    for command in (f"./nvcc -ccbin ./nvcc -Xcompiler '{flags}' good.cu", f"clang++ -x cuda {flags} good.cu"):
        repository.database({"good.cu": command})
        before = sorted(repository.root.rglob("*"))
        assert repository.found() == GOOD
        assert sorted(repository.root.rglob("*")) == before


def test_ctrl_c_leaves_no_process(project):
    project.write("a.cu", ENDLESS)
    with subprocess.Popen([LAUNCHLINT, "--fix", "--full-parse"], cwd=project.root, env=project.env,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        children = pathlib.Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while not (workers := children.read_text().split()):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        assert run.wait() == -signal.SIGINT
    assert not any(os.path.exists(f"/proc/{worker}") for worker in workers)
    assert os.listdir(project.root) == ["a.cu"] and project.read("a.cu") == ENDLESS


def test_a_long_run_shows_its_progress_in_a_log_and_keeps_its_work(project):
    project.write("endless.cu", ENDLESS)
    project.write("quick.cu", KERNEL + "void run(int *p) { k<<<1, 32>>>(p); }\n")
    with subprocess.Popen([LAUNCHLINT, "-j2", "--full-parse"], cwd=project.root, env=project.env, text=True,
                          stderr=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        assert any(line == "launchlint: [1/2] parsing endless.cu\n" for line in run.stderr)
        run.send_signal(signal.SIGINT)
    summary = project.json("--full-parse", "quick.cu")["summary"]
    assert (summary["files_parsed"], summary["files_cached"]) == (0, 1)


def mutate(text, dice):
    tokens = re.findall(r"\w+|<<<|>>>|\s+|.", re.sub(r"//.*", "", text))
    for _ in range(dice.randint(1, 6)):
        place = dice.randrange(len(tokens))
        tokens[place:place + dice.randint(0, 3)] = dice.choices(tokens, k=dice.randint(0, 2))
    return "".join(tokens[:dice.randrange(len(tokens))] if dice.random() < 0.2 else tokens)


def test_mutated_sources_never_crash(project):
    """MUTANTS and SEED make a longer or another round."""
    dice = random.Random(os.environ.get("SEED", "1"))
    cases = sorted((ROOT / "test").glob("[cf]*/*.cu"))
    for index in range(int(os.environ.get("MUTANTS", "200"))):
        project.write(f"{index}/a.cu", mutate(dice.choice(cases).read_text(), dice))
    data = project.json("--no-toolkit", "--checks=cuda-*", "--timeout=60")
    assert [error for error in data["errors"] if "gave up" not in error] == [] and data["findings"]


@pytest.mark.release
@pytest.mark.skipif(not (BUILD / "test/bin/ParserFuzzer").exists(), reason="libFuzzer needs a build with Clang")
def test_fuzzing_our_parsers(project):
    shutil.copytree(ROOT / "test/fuzz/Inputs", project.root / "corpus")
    result = project.run(BUILD / "test/bin/ParserFuzzer", "-seed=1", "-runs=60000", "-detect_leaks=0", "corpus")
    assert result.returncode == 0 and "Done 60000 runs" in result.stderr, result.stderr[-3000:]


@pytest.mark.parametrize("text, cause", [
    ("CheckOptions:\n  Exclude:\n  TargetArch: sm_80\n", ":2: 'Exclude' has no value"),
    ("CheckOptions:\n  - key: Exclude\n    value:\n", ":3: 'Exclude' has no value"),
    ("CheckOptions:\n  Exclude:\n    - a\n    - b\n", ":2: 'Exclude' takes one text"),
    ("Checks:\nCheckOptions: {}\n", ":1: 'Checks' has no value")])
def test_an_option_of_the_wrong_shape_is_named(project, text, cause):
    project.write("a.cu", source())
    project.write(".clang-tidy", text)
    assert cause in errors(project.lint())[0]


def test_a_limit_on_memory_is_kept_to_or_named(project):
    limited = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh", LAUNCHLINT, "--no-toolkit"]
    project.write("good.cu", source())
    project.write("large.cu", source() + "".join(f"#define M{n + 1}(x) M{n}(M{n}(x))\n" for n in range(40))
                  + "#define M0(x) (x + x)\nint all = M40(1);\n")
    result = project.run(*limited)
    assert findings(result) == GOOD
    assert errors(result) == ["launchlint: error: large.cu: memory ran out; ulimit allows 976 MiB of memory"]
