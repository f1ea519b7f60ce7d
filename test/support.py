"""What the tests share: where the programs are, and a scratch project to run them in."""
import json
import os
import pathlib
import re
import shutil
import subprocess

ROOT = pathlib.Path(__file__).resolve().parent.parent
BUILD = pathlib.Path(os.environ.get("LAUNCHLINT_BUILD", ROOT / "build")).resolve()
# `tools/dev test --all` also builds what only a release needs: the packages, the fuzzer and the plugin for LLVM 19.
FOR_RELEASE = bool(os.environ.get("LAUNCHLINT_TEST_ALL"))
PACKAGES = BUILD / "release"
LAUNCHLINT = BUILD / "bin/launchlint"
PLUGIN = BUILD / "lib/LaunchLint.so"
PLUGIN_19 = BUILD / "llvm-19/lib/LaunchLint.so"
NVCC = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
FINDING = re.compile(r"^(.+?):(\d+):\d+: (?:warning|error): .*\[cuda-(?:launch|risk)-([a-z-]+)[],]", re.M)

KERNEL = "__global__ void k(int *p) { if (p) p[threadIdx.x] = 0; }\n"
CHECK = "#include <cstdlib>\n#define CHECK(x) do { if ((x) != cudaSuccess) std::abort(); } while (0)\n"


def source(block=2048, checked=True, name="run"):
    """A file whose launch is on line 5."""
    check = "  CHECK(cudaGetLastError());\n" if checked else ""
    return f"{CHECK}static {KERNEL}void {name}(int *p) {{\n  k<<<1, {block}>>>(p);\n{check}}}\n"


def findings(result):
    """(file name, line, check without its prefix) for each finding in compiler-style output."""
    return [(os.path.basename(file), int(line), check) for file, line, check in FINDING.findall(result.stdout)]


def standalone(pattern):
    """The newest package that the target `standalone` has made."""
    return max(PACKAGES.glob(f"launchlint-{pattern}"), key=os.path.getmtime)


class Project:
    """It lies outside the repository, whose .git and .clang-tidy would be found otherwise."""

    def __init__(self, scratch):
        self.scratch = pathlib.Path(scratch).resolve()
        self.root = self.scratch / "project"
        self.root.mkdir()
        self.env = {**os.environ, "XDG_CACHE_HOME": f"{self.scratch}/cache", "XDG_CONFIG_HOME": f"{self.scratch}/conf",
                    "GIT_CONFIG_GLOBAL": os.devnull, "GIT_AUTHOR_NAME": "test", "GIT_COMMITTER_NAME": "test",
                    "GIT_AUTHOR_EMAIL": "test@localhost", "GIT_COMMITTER_EMAIL": "test@localhost"}

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def database(self, commands, folder="build"):
        entries = [{"directory": str(self.root), "file": file, "command": line} for file, line in commands.items()]
        return self.write(f"{folder}/compile_commands.json", json.dumps(entries))

    def run(self, *command, status=None, cwd="."):
        result = subprocess.run([str(word) for word in command], cwd=self.root / cwd, env=self.env, check=False,
                                capture_output=True, encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL)
        assert status in (None, result.returncode), f"exit status {result.returncode}\n{result.stdout}{result.stderr}"
        return result

    def lint(self, *arguments, **how):
        return self.run(LAUNCHLINT, *arguments, **how)

    def found(self, *arguments, **how):
        result = self.lint(*arguments, **how)
        assert result.returncode in (0, 1), result.stderr
        return findings(result)

    def json(self, *arguments, **how):
        return json.loads(self.lint(*arguments, "--format=json", **how).stdout)

    def translated(self, *arguments):
        """The folder of a database that clang-tidy accepts."""
        self.lint("translate", "-o", self.scratch / "translated", *arguments, status=0)
        return self.scratch / "translated"

    def tidy(self, *arguments, llvm=22, **how):
        # Only Clang 22 can read the headers of every toolkit.
        plugin, flags = (PLUGIN, []) if llvm == 22 else (PLUGIN_19, ["--no-toolkit"])
        return self.run(f"clang-tidy-{llvm}", f"--load={plugin}", "-p", self.translated(*flags), *arguments, **how)

    def clang_command(self, name, *flags):
        entries = json.loads((self.translated(*flags, name) / "compile_commands.json").read_text())
        return ["clang++-22", *entries[0]["arguments"][1:]]

    def assert_compiles(self, name, *flags, with_nvcc=True):
        self.run(*self.clang_command(name), "-fsyntax-only", *flags, status=0)
        if NVCC and with_nvcc:
            self.run(NVCC, "-arch=sm_90", "-rdc=true", "--extended-lambda", "--cuda", "-o", self.scratch / "out.ii",
                     *flags, name, status=0)
