"""Fixes are laid out by the project's .clang-format, or like their neighbours."""
import pytest

from support import KERNEL
from test_server import WHOLE, applied, ask, client

PLAIN = ('#include "own.h"\n\n#include <cstdlib>\n#include <vector>\n\n__global__ void k(int *p);\n\n'
         "void run(int *p, int n) {\n  if (n > 1)\n    k<<<1, 32>>>(p);\n  p[0] = 0;\n}\n")
ONE_LINE = "{ k<<<1, 32>>>(p); if (cudaError_t launchError = cudaPeekAtLastError()) { fprintf("
STYLES = ["LLVM", "Google", "Microsoft", "WebKit", "Mozilla", "LLVM\nUseTab: Always\nIndentWidth: 8",
          "LLVM\nColumnLimit: 40\nInsertBraces: true", "LLVM\nIncludeBlocks: Regroup"]


def formatted(project, *flags):
    return project.run("clang-format-22", *flags, "a.cu", status=0).stdout


def fixed(project, text):
    project.write("own.h", "")
    project.write("a.cu", text)
    project.lint("--fix", status=1)
    project.lint(status=0)
    return project.read("a.cu")


@pytest.mark.parametrize("style", STYLES)
def test_clang_format_has_nothing_to_change(project, style):
    project.write(".clang-format", f"BasedOnStyle: {style}\n")
    project.write("a.cu", PLAIN)
    text = fixed(project, formatted(project))
    assert "#include <stdio.h>" in text and text == formatted(project)


@pytest.mark.parametrize("style", ["LLVM", "Microsoft", "LLVM, IndentWidth: 3"])
def test_with_no_clang_format_the_neighbours_tell(project, style):
    flag = f"--style={{BasedOnStyle: {style}}}"
    project.write("a.cu", PLAIN)
    assert fixed(project, formatted(project, flag)) == formatted(project, flag)


def test_a_launch_that_follows_no_style_stays_as_it_is(project):
    launch = "\t\tk <<< 1,32 >>> ( p );\n"
    text = fixed(project, f"{KERNEL}void run(int *p) {{\n\tif (p) {{\n{launch}\t}}\n}}\n")
    assert f"{launch}\t\tif (cudaError_t launchError = cudaPeekAtLastError()) {{\n\t\t\tfprintf(" in text


def test_such_a_launch_gets_braces_on_other_lines(project):
    launch = "    k <<< 1,32 >>> ( p );\n"
    text = fixed(project, PLAIN.replace("    k<<<1, 32>>>(p);\n", launch))
    assert f"  if (n > 1) {{\n{launch}    if (cudaError_t" in text and "\n    }\n  }\n  p[0] = 0;" in text


def test_a_long_line_above_does_not_change_the_style(project):
    head = f"  DISPATCH({'0, ' * 28}[&] {{\n"
    text = fixed(project, "#define DISPATCH(...) (__VA_ARGS__)()\n" + PLAIN.partition("  if")[0] + head +
                 "    int *data = p;\n" + "    data[n] = 0;\n" * 20 + "    if (n > 1)\n      k<<<1, 32>>>(\n"
                 f"          data + {'n + ' * 14}n);\n  }});\n}}\n")
    assert head in text and "    if (n > 1) {\n      k<<<" in text
    assert max(map(len, text.splitlines())) == len(head.rstrip())


def test_other_lines_and_the_order_of_includes_stay(project):
    project.write(".clang-format", "BasedOnStyle: LLVM\n")
    includes, other = "#include <vector>\n#include <cstdlib>\n", "int   other( ){return 1;}\n"
    text = fixed(project, PLAIN.replace("#include <cstdlib>\n#include <vector>\n", includes) + "\n" + other)
    assert f"{includes}#include <stdio.h>\n" in text and text.endswith(other)


def test_an_include_stays_below_a_macro(project):
    project.write(".clang-format", "BasedOnStyle: LLVM\n")
    head = "#include <vector>\n#define _GNU_SOURCE 1\n"
    text = fixed(project, head + PLAIN.partition("<cstdlib>\n")[2])
    assert text.startswith(f"{head}#include <stdio.h>\n#include <vector>\n")


@pytest.mark.parametrize("files, head", [
    ({".clang-format": "DisableFormat: true\n"}, ""),
    ({".clang-format": "BasedOnStyle: LLVM\n", ".clang-format-ignore": "# generated\n**/*.cu\n"}, ""),
    ({".clang-format": "BasedOnStyle: LLVM\n"}, "// clang-format off\n"), ({}, "// clang-format off\n")])
def test_the_formatter_can_be_switched_off(project, files, head):
    for name, text in files.items():
        project.write(name, text)
    text = fixed(project, head + PLAIN)
    assert ONE_LINE in text and "<vector>\n#include <stdio.h>\n" in text


@pytest.mark.parametrize("style, cause", [("ColumnLimt: 80\n", ".clang-format:1: unknown key 'ColumnLimt'"),
                                          ("Language: Java\n", "C++")])
def test_a_broken_clang_format_gives_a_note_and_a_plain_fix(project, style, cause):
    project.write(".clang-format", style)
    project.write("a.cu", PLAIN)
    said = project.lint("--fix", status=1).stderr
    assert "note: fixes are not laid out" in said and cause in said and ONE_LINE in project.read("a.cu")


def test_the_bytes_of_a_file_outlast_its_style(project):
    def odd(text):
        return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").replace("cafe", "caf\u00e9").rstrip().encode("latin-1")
    project.write(".clang-format", "BasedOnStyle: Google\nLineEnding: LF\nInsertNewlineAtEOF: true\n"
                  "PointerAlignment: Right\n")
    text = PLAIN.removeprefix('#include "own.h"\n\n').replace("p[0] = 0;", "p[0] = 0;  // cafe")
    expected = fixed(project, text)
    assert expected.startswith("#include <stdio.h>\n\n#include <cstdlib>\n")
    path = project.write("a.cu", odd(text))
    project.lint("--fix", status=1)
    assert path.read_bytes() == odd(expected)


def test_the_patch_and_the_editor_give_the_same_text(repository):
    expected = fixed(repository, PLAIN)
    file = repository.write("a.cu", PLAIN)
    with client(repository) as server:
        server.open(file, PLAIN)
        action = ask(server, "codeAction", file, range=WHOLE, context={"diagnostics": []})[0]
    assert applied(action, file, PLAIN) == expected
    repository.write("fix.patch", repository.lint("--diff").stdout)
    repository.run("git", "apply", "fix.patch", status=0)
    assert repository.read("a.cu") == expected
