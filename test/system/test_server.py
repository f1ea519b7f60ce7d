"""launchlint server, over the language server protocol."""
import os
import pathlib
import subprocess
import time

import pytest

from language_client import LanguageClient
from support import CHECK, KERNEL, LAUNCHLINT, source

WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}
ENDLESS = source() + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40)) + "#define M0\nM40\n"
LAUNCH = f"{CHECK}{KERNEL}void op(int *p, int n) {{\n  k<<<1, n>>>(p);\n  CHECK(cudaGetLastError());\n}}\n"
CALLER = "void op(int *, int);\nvoid top(int *p) {{ op(p, {}); }}\n"


def client(project, *flags, **start):
    return LanguageClient([str(LAUNCHLINT), "server", "--stdio", *flags], project.root, project.env, start)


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
                     "rows at most 65535 and at least 1", "checked by"):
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


def descendants(process):
    listed = subprocess.run(["pgrep", "-P", str(process)], capture_output=True, text=True, check=False)
    children = listed.stdout.split()
    return [each for child in children for each in [child, *descendants(child)]]


def start_endless_parse(server, file):
    server.announce(file, ENDLESS)
    for _ in range(1000):
        if len(descendants(server.server.pid)) >= 2:
            return
        time.sleep(0.05)
    pytest.fail("no parse has started")


def told_of(server, path):
    server.send({"method": "workspace/didChangeWatchedFiles",
                 "params": {"changes": [{"uri": path.as_uri(), "type": 2}]}})


def next_diagnostics(server):
    return shown(server.wait_for(lambda message: "diagnostics" in message.get("params", {}))["params"]["diagnostics"])


def test_an_edit_ends_the_parse_that_it_outdates(project):
    file = project.write("a.cu", source())
    with client(project) as server:
        start_endless_parse(server, file)
        assert shown(server.change(file, source())) == [(5, "block-limit")]


@pytest.mark.parametrize("is_shut_down", [True, False])
def test_the_server_ends_during_a_parse_and_leaves_nothing_behind(project, is_shut_down):
    temporary = project.scratch / "temporary"
    temporary.mkdir()
    project.env["TMPDIR"] = str(temporary)
    with client(project, "--no-cache") as server:
        start_endless_parse(server, project.write("a.cu", source()))
        workers = descendants(server.server.pid)
        if is_shut_down:
            server.request("shutdown", {})
            server.send({"method": "exit"})
        server.server.communicate(timeout=60)
        assert server.server.returncode == (0 if is_shut_down else 1)
        server.server.stdin = server.server.stdout = None
    assert [each for each in workers if pathlib.Path(f"/proc/{each}").exists()] == []
    assert list(temporary.iterdir()) == []


def test_the_file_at_hand_does_not_wait_for_another(project):
    file = project.write("a.cu", source())
    with client(project, "--timeout=3600") as server:
        server.open(file, source())
        start_endless_parse(server, project.write("other/b.cu", ""))
        assert "2048" in ask(server, "hover", file, position={"line": 4, "character": 2})["contents"]["value"]


def test_a_new_file_under_a_linked_folder_is_followed_once_it_is_saved(project):
    (project.scratch / "link").symlink_to(project.root)
    file = project.scratch / "link/new.cu"
    with client(project) as server:
        assert server.open(file, source(256)) == []
        file.write_text(source(256))
        assert shown(server.change(file, source())) == [(5, "block-limit")]


def test_each_workspace_folder_is_a_project(project):
    files = {}
    for name in "first", "second", "third":
        files[name] = project.write(f"{name}/gpu/op.cu", LAUNCH)
        project.write(f"{name}/app/top.cpp", CALLER.format(256 if name == "first" else 2048))
    folders = [{"uri": (project.root / name).as_uri(), "name": name} for name in files]
    with client(project, rootUri=None, workspaceFolders=folders[:2]) as server:
        assert server.open(files["first"], LAUNCH) == []
        assert shown(server.open(files["second"], LAUNCH)) == [(5, "block-limit")]
        server.send({"method": "workspace/didChangeWorkspaceFolders",
                     "params": {"event": {"added": folders[2:], "removed": []}}})
        assert shown(server.open(files["third"], LAUNCH)) == [(5, "block-limit")]


@pytest.mark.parametrize("name, text, size", [
    ("top.cpp", CALLER, "n"), ("sizes.def", "#define SIZE {}\n", "SIZE"),
    ("CMakeLists.txt", "add_compile_definitions(SIZE={})\n", "SIZE"),
    (".clang-tidy", "ExtraArgs: [-DSIZE={}]\n", "SIZE")])
def test_a_change_on_disk_is_watched_for(project, name, text, size):
    launch = LAUNCH.replace("1, n", f"1, {size}").replace("<cstdlib>", '<cstdlib>\n#include "sizes.def"')
    project.write("sizes.def", "")
    changed = project.write(name, text.format(2048))
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with client(project, capabilities=watching) as server:
        (asked,) = server.wait_for(lambda message: "method" in message)["params"]["registrations"]
        assert asked["method"] == "workspace/didChangeWatchedFiles"
        assert shown(server.open(project.write("op.cu", launch), launch)) == [(6, "block-limit")]
        project.write(name, text.format(256))
        told_of(server, changed)
        assert next_diagnostics(server) == []


def test_what_a_build_writes_outdates_nothing(project):
    caller = project.write("top.cpp", CALLER.format(2048))
    file = project.write("op.cu", LAUNCH)
    with client(project) as server:
        server.open(file, LAUNCH)
        caller.write_text(CALLER.format(256))
        told_of(server, project.write("build/op.o", "object"))
        assert ask(server, "codeAction", file, range=WHOLE, context={"diagnostics": []}) != []
        told_of(server, caller)
        assert ask(server, "codeAction", file, range=WHOLE, context={"diagnostics": []}) == []


def test_a_plain_editor_gets_commands_and_plain_text(project):
    file = project.write("a.cu", source())
    with client(project, capabilities={}) as server:
        assert server.started["capabilities"]["codeActionProvider"] is True
        server.open(file, source())
        assert ask(server, "hover", file, position={"line": 4, "character": 2})["contents"]["kind"] == "plaintext"
        command = ask(server, "codeAction", file, range=WHOLE, context={"diagnostics": []})[0]
        assert sorted(command) == ["arguments", "command", "title"]
        assert command["command"] in server.started["capabilities"]["executeCommandProvider"]["commands"]
        server.send({"id": "run", "method": "workspace/executeCommand", "params": command})
        edit = server.wait_for(lambda message: message.get("method") == "workspace/applyEdit")["params"]
        assert applied(edit, file, source()) == source(1024)


def test_nothing_is_answered_after_shutdown(project):
    file = project.write("a.cu", source())
    with client(project) as server:
        server.open(file, source())
        server.request("shutdown", {})
        asked = {"textDocument": {"uri": file.as_uri()}, "position": {"line": 4, "character": 2}}
        assert server.answer("textDocument/hover", asked)["error"]["code"] == -32600


def test_a_kept_file_is_read_again_once_it_changes(project):
    caller = project.write("top.cpp", "void other() {}\n")
    os.utime(caller, (1, 1))
    file = project.write("op.cu", LAUNCH)
    with client(project) as server:
        assert shown(server.open(file, LAUNCH)) == []
        caller.write_text(CALLER.format(2048))
        assert [check for _, check in shown(server.change(file, f"{LAUNCH}\n"))] == ["block-limit"]
