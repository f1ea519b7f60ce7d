"""launchlint server, over the language server protocol."""
import pytest

from language_client import LanguageClient
from support import CHECK, KERNEL, LAUNCHLINT, source

WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}


def client(project, *flags):
    return LanguageClient([str(LAUNCHLINT), "server", "--stdio", *flags], project.root, project.env)


def shown(diagnostics):
    return sorted((each["range"]["start"]["line"] + 1, each["code"].removeprefix("cuda-launch-"))
                  for each in diagnostics)


def ask(server, method, file, **params):
    return server.request(f"textDocument/{method}", {"textDocument": {"uri": file.as_uri()}, **params})


def applied(action, file, text):
    def offset(place):
        lines = text.splitlines(keepends=True)
        before = "".join(lines[place["line"]:]).encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le")
        return len("".join(lines[:place["line"]]) + before)
    edits = [(offset(each["range"]["start"]), offset(each["range"]["end"]), each["newText"])
             for each in action["edit"]["changes"][file.as_uri()]]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def test_unsaved_text_gets_exactly_the_commands_findings(repository):
    text = ("#include <torch/extension.h>\n#include <absent/library.h>\n"
            f"{KERNEL}void op(at::Tensor t, int n) {{\n  absent::call(t);\n"
            "  k << <1, n >> > (t.data_ptr<int>());\n}\n")
    repository.write("main.cpp", "#include <torch/extension.h>\nvoid op(at::Tensor, int);\n"
                     "void top(at::Tensor t) { op(t, 2048); }\n")
    file = repository.write("op.cu", "")
    with client(repository) as server:
        diagnostics = server.open(file, text)
    assert shown(diagnostics) == [(6, "block-limit"), (6, "unchecked-error")]
    assert repository.read("op.cu") == ""
    assert any(note["location"]["uri"].endswith("main.cpp") for note in diagnostics[0]["relatedInformation"])
    repository.write("op.cu", text)
    assert [each["message"] for each in diagnostics] == [each["message"] for each in repository.json()["findings"]]


def test_an_unsaved_header_changes_its_open_includer(repository):
    header = repository.write("size.h", "#define THREADS 256\n")
    file = repository.write("a.cu", '#include "size.h"\n' + source("THREADS"))
    with client(repository) as server:
        assert server.open(file, file.read_text()) == []
        server.open(header, "#define THREADS 2048\n")
        update = server.wait_for(lambda message: message.get("params", {}).get("uri") == file.as_uri())
        assert shown(update["params"]["diagnostics"]) == [(6, "block-limit")]


def test_a_file_that_was_never_saved(project):
    with client(project) as server:
        assert shown(server.open(project.root / "new.cu", source())) == [(5, "block-limit")]


def test_each_quick_fix_has_its_title_and_works(project):
    text = source(checked=False).replace("  k<<<", "  /* \U0001F680 \u00e9 */ k<<<")
    file = project.write("a.cu", text)
    with client(project) as server:
        diagnostics = server.open(file, text)
        assert diagnostics[0]["range"]["start"]["character"] == 13
        actions = ask(server, "codeAction", file, range=WHOLE, context={"diagnostics": []})
        assert len({action["title"] for action in actions}) == 4
        assert sum("NOLINT" in action["title"] for action in actions) == 2
        for action in actions:
            left = server.change(file, applied(action, file, text))
            assert {each["code"] for each in left} == {
                each["code"] for each in diagnostics} - {action["diagnostics"][0]["code"]}, action["title"]


def test_hover_and_hints_describe_the_launch(project):
    text = (f"{CHECK}{KERNEL}void run(int *p, int rows) {{\n  const int threads = 4 * 64;\n"
            "  k<<<dim3(2, rows), threads, threads * sizeof(int)>>>(p);\n  CHECK(cudaGetLastError());\n}\n")
    file = project.write("a.cu", text)
    with client(project, "--arch=sm_86") as server:
        server.open(file, text)
        hover = ask(server, "hover", file, position={"line": 5, "character": 2})["contents"]["value"]
        for part in ("grid (2, rows)", "block 256", "1024 dynamic", "sm_86", "100% occupancy",
                     "rows must be 1 to 65535", "checked by"):
            assert part in hover
        assert ask(server, "hover", file, position={"line": 4, "character": 4}) is None
        (hint,) = ask(server, "inlayHint", file, range=WHOLE)
        assert (hint["position"]["line"], hint["label"]) == (5, "grid (2, rows), block 256, shared 1024")


def test_a_crash_is_shown_and_the_server_goes_on(project):
    file = project.write("a.cu", source())
    with client(project) as server:
        (failure,) = server.open(file, source() + "#pragma clang __debug parser_crash\n")
        assert failure["code"] == "not-analysed" and "crashed" in failure["message"]
        assert shown(server.change(file, source())) == [(5, "block-limit")]


def test_half_typed_code_gets_no_compiler_errors(project):
    text = source()
    file = project.write("a.cu", text)
    with client(project, "--no-toolkit") as server:
        server.open(file, text)
        for length in range(text.index("void run"), len(text), 5):
            assert all(each["code"].startswith("cuda-") for each in server.change(file, text[:length]))
        assert shown(server.change(file, text)) == [(5, "block-limit")]


def test_configuration_and_baseline_are_obeyed(repository):
    file = repository.write("a.cu", source())
    repository.lint("--write-baseline=old.json", status=0)
    repository.write(".clang-tidy", "CheckOptions: {Baseline: old.json}")
    with client(repository) as server:
        assert shown(server.open(file, source(checked=False))) == [(5, "unchecked-error")]
        repository.write(".clang-tidy", "CheckOptions: {TargetArch: sm_41}")
        assert "sm_41" in server.change(file, source())[0]["message"]


@pytest.mark.parametrize("is_shut_down, status", [(True, 0), (False, 1)])
def test_exit_status_follows_the_protocol(project, is_shut_down, status):
    with client(project) as server:
        if is_shut_down:
            server.request("shutdown", {})
        server.send({"method": "exit"})
        assert server.server.wait(60) == status


def test_a_path_named_server_stays_a_path(project):
    file = project.write("server/a.cu", source())
    assert project.found("server") == [("a.cu", 5, "block-limit")]
    with client(project) as server:
        assert shown(server.open(file, source())) == [(5, "block-limit")]
