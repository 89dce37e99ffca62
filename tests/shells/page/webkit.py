"""Drives WebKitGTK over WebDriver, behind the few methods of Playwright that `Visitor` uses."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from tests.shells.page.browsing import PATIENCE, Visitor
from tests.shells.window.real_window import eventually, xvfb

_EVALUATE = """
    const [code, argument, done] = arguments;
    const run = async (found) => (typeof found === "function" ? found(argument) : found);
    (async () => run((0, eval)(code)))().then((value) => done([value]), (e) => done(`${e}`));
"""
_KEYS = {"Enter": "\ue007", "Control": "\ue009", "Escape": "\ue00c"}


class Tab:
    def __init__(self, port):
        self._port, self._session = port, ""
        self.mouse = self.keyboard = self
        wanted = {"timeouts": {"script": 1000 * PATIENCE}}
        self._session = "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def call(self, path, method="POST", **fields):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE)
        connection.request(method, f"/session{self._session}{path}", json.dumps(fields))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def goto(self, address):
        self.call("/url", url=address)

    def reload(self):
        self.call("/refresh")

    def evaluate(self, code, argument=None):
        answer = self.call("/execute/async", script=_EVALUATE, args=[code, argument])
        assert isinstance(answer, list), answer
        return answer[0]

    def wait_for_function(self, code, arg=None, polling=None):
        eventually(lambda: self.evaluate(code, arg), PATIENCE)

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *presses])

    def press(self, chord):
        keys = [_KEYS.get(name, name) for name in chord.split("+")]
        strokes = [*(("keyDown", key) for key in keys), *(("keyUp", key) for key in keys[::-1])]
        self._act("key", [{"type": kind, "value": key} for kind, key in strokes])

    def _act(self, kind, actions):
        self.call("/actions", actions=[{"type": kind, "id": kind, "actions": actions}])


class WebKitVisitor(Visitor):
    def __init__(self, tab):
        self.tab, self.touch, self.errors = tab, False, []


@contextmanager
def webkit_visitor(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with xvfb("1024x768") as display:
        ours = {"DISPLAY": display, "HOME": str(home), "LANGUAGE": "en", "no_proxy": "127.0.0.1"}
        environment = os.environ | ours | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with subprocess.Popen(["WebKitWebDriver", f"--port={port}"], env=environment) as driver:
            try:
                eventually(is_listening)
                tab = Tab(port)
                try:
                    yield WebKitVisitor(tab)
                finally:
                    tab.call("", "DELETE")
            finally:
                driver.terminate()
