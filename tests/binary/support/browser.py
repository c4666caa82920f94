"""Opens pages in a headless Chromium: browser.py STATEMENTS

The statements may use `visit`, `js`, `tap`, `printed_pages`, `picture`, `requests` and `complaints`. Chromium is driven
by its DevTools protocol over a pipe, and can resolve no host name.
"""

import base64
import fcntl
import json
import os
import re
import shutil
import sys
import tempfile
import time  # for the statements
from pathlib import Path
from typing import Any

requests: list[str] = []
"""The address of everything that the last page asked for, apart from itself and `data:` addresses."""
complaints: list[str] = []
"""The script errors and broken policies of the last page."""


class Chromium:
    def __init__(self) -> None:
        self.profile: str = tempfile.mkdtemp()
        (its_input, ours), (answers, its_output) = os.pipe(), os.pipe()
        # Chromium reads from descriptor 3 and writes to 4, which the pipes themselves may have been given.
        spare: list[int] = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (its_input, its_output)]
        moves = [(os.POSIX_SPAWN_DUP2, end, place) for end, place in zip(spare, (3, 4))]
        silence = [(os.POSIX_SPAWN_OPEN, place, os.devnull, os.O_WRONLY, 0) for place in (1, 2)]
        options: list[str] = (
            "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --hide-scrollbars --remote-debugging-pipe "
            "--disable-background-networking --disable-component-update"
        ).split() + [f"--user-data-dir={self.profile}", "--host-resolver-rules=MAP * ~NOTFOUND"]
        self.process: int = os.posix_spawnp("chromium", ["chromium", *options], os.environ, file_actions=moves + silence)
        for end in (its_input, its_output, *spare):
            os.close(end)
        self.commands, self.answers = open(ours, "wb"), open(answers, "rb", buffering=0)
        self.unread: bytes = b""
        self.sent: int = 0
        self.session: dict[str, str] = {}
        self.address: str = ""
        self.has_loaded: bool = False

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            more: bytes = self.answers.read(1 << 20)
            assert more, "Chromium has stopped"
            self.unread += more
        line, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(line)
        event, details = message.get("method"), message.get("params", {})
        if event == "Page.loadEventFired":
            self.has_loaded = True
        elif event == "Network.requestWillBeSent":
            address: str = details["request"]["url"]
            if address != self.address and not address.startswith("data:"):
                requests.append(address)
        elif event in ("Runtime.exceptionThrown", "Log.entryAdded"):
            complaints.append(json.dumps(details))
        return message

    def call(self, method: str, **details: Any) -> dict[str, Any]:
        self.sent += 1
        command = {"id": self.sent, "method": method, "params": details, **self.session}
        self.commands.write(json.dumps(command).encode() + b"\0")
        self.commands.flush()
        while (message := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in message, message
        return message["result"]

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        os.waitpid(self.process, 0)
        shutil.rmtree(self.profile, ignore_errors=True)


def visit(file: str, width: int = 1280, height: int = 800, scripts: bool = True) -> None:
    """Opens a file in a new tab, which is a phone's if it is narrow."""
    browser.session = {}
    tab: str = browser.call("Target.createTarget", url="about:blank")["targetId"]
    browser.session = browser.call("Target.attachToTarget", targetId=tab, flatten=True)
    for domain in ("Page", "Network", "Runtime", "Log"):
        browser.call(f"{domain}.enable")
    browser.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=width < 600)
    browser.call("Emulation.setScriptExecutionDisabled", value=not scripts)
    requests.clear()
    complaints.clear()
    browser.address, browser.has_loaded = Path(file).resolve().as_uri(), False
    browser.call("Page.navigate", url=browser.address)
    while not browser.has_loaded:
        browser.receive()


def js(expression: str) -> Any:
    """Works out an expression in the page, even if the page's own scripts are off."""
    answer: dict[str, Any] = browser.call("Runtime.evaluate", expression=expression, returnByValue=True)
    assert "exceptionDetails" not in answer, answer
    return answer["result"].get("value")


def tap(selector: str, across: float = 0.5) -> None:
    """Clicks on an element with the mouse, at that share of its width."""
    element: str = f"document.querySelector({json.dumps(selector)})"
    box: dict[str, float] = js(f"{element}.scrollIntoView({{block: 'center'}}); {element}.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
    for kind in ("mousePressed", "mouseReleased"):
        browser.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


def printed(inches: tuple[float, float] = (8.5, 11)) -> bytes:
    """Prints the page to a PDF file, on paper of that size."""
    return base64.b64decode(browser.call("Page.printToPDF", paperWidth=inches[0], paperHeight=inches[1])["data"])


def printed_pages() -> int:
    """Counts the sheets that the page takes, on US Letter or on A4, whichever needs more."""
    return max(len(re.findall(rb"/Type\s*/Page\b", printed(paper))) for paper in [(8.5, 11), (8.27, 11.69)])


def picture(file: str) -> None:
    Path(file).write_bytes(base64.b64decode(browser.call("Page.captureScreenshot")["data"]))


browser: Chromium = Chromium()
try:
    exec(sys.argv[1])
finally:
    browser.close()
