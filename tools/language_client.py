"""A small client for the language server protocol, for the benchmark and the tests."""
import json
import pathlib
import subprocess
import threading
from typing import Any, Callable, Optional

Message = dict[str, Any]
PATIENCE_SECONDS = 300
ABILITIES = {"textDocument": {
    "publishDiagnostics": {"relatedInformation": True, "codeActionsInline": True},
    "hover": {"contentFormat": ["markdown"]},
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}}


class LanguageClient:
    def __init__(self, command: list[str], root: pathlib.Path, env: Optional[dict[str, str]] = None,
                 start: Optional[Message] = None) -> None:
        """`start` replaces fields of the first request."""
        self.server = subprocess.Popen(command, cwd=root, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       stderr=subprocess.DEVNULL)
        self.serial = 0
        self.started = self.request("initialize", {"rootUri": root.as_uri(), "capabilities": ABILITIES,
                                                   **(start or {})})
        self.send({"method": "initialized", "params": {}})

    def __enter__(self) -> "LanguageClient":
        return self

    def __exit__(self, *_: object) -> None:
        self.server.kill()
        self.server.communicate()

    def send(self, message: Message) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, wanted: Callable[[Message], bool]) -> Message:
        assert self.server.stdout
        watchdog = threading.Timer(PATIENCE_SECONDS, self.server.kill)
        watchdog.start()
        try:
            while header := self.server.stdout.readline():
                self.server.stdout.readline()
                message: Message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
                if wanted(message):
                    return message
        finally:
            watchdog.cancel()
        raise RuntimeError(f"the server ended with status {self.server.wait()}")

    def answer(self, method: str, params: Message) -> Message:
        self.serial += 1
        self.send({"id": self.serial, "method": method, "params": params})
        return self.wait_for(lambda message: message.get("id") == self.serial and "method" not in message)

    def request(self, method: str, params: Message) -> Any:
        return self.answer(method, params)["result"]

    def diagnostics(self) -> list[Message]:
        published = self.wait_for(lambda message: bool(message.get("params", {}).get("version") == self.serial))
        return list(published["params"]["diagnostics"])

    def announce(self, file: pathlib.Path, text: str) -> None:
        self.serial += 1
        document = {"uri": file.as_uri(), "languageId": "cuda-cpp", "version": self.serial, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def open(self, file: pathlib.Path, text: str) -> list[Message]:
        self.announce(file, text)
        return self.diagnostics()

    def change(self, file: pathlib.Path, text: str) -> list[Message]:
        self.serial += 1
        self.send({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": file.as_uri(), "version": self.serial},
            "contentChanges": [{"text": text}], "wantDiagnostics": True}})
        return self.diagnostics()
