"""Drives the system's own Chromium and Firefox by the commands of the WebDriver standard.

Chromium takes them through chromedriver, and Firefox directly, over its Marionette port. A
`restricted` browser has forced colours and no storage.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import time

import httpx

PATIENCE = 30  # seconds


def wait_for(get, is_right=bool):
    """Ask until the answer is right, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not is_right(found := get()):
        assert time.monotonic() < deadline, f"it is still {found!r}"
        time.sleep(0.03)
    return found


def program(*names):
    return next(filter(None, map(shutil.which, names)), None)


class Chromium:
    path = os.environ.get("SPARSE_MINES_BROWSER") or program("chromium")
    is_installed = bool(path and program("chromedriver"))

    def __init__(self, profile, restricted):
        self._process = subprocess.Popen(
            ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
        )
        started = (re.search(r"successfully on port (\d+)", line) for line in self._process.stdout)
        port = next(filter(None, started))[1]
        self._http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        flags = ["--headless", f"--user-data-dir={profile}", "--disable-quic", "--disable-gpu"]
        flags += ["--disable-background-networking", "--disable-component-update"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")  # it does not start as root otherwise
        prefs = {"profile.default_content_setting_values.cookies": 2} if restricted else {}
        wanted = {"goog:chromeOptions": {"binary": self.path, "args": flags, "prefs": prefs}}
        self._session = "/session"
        self._session += "/" + self._post("", capabilities={"alwaysMatch": wanted})["sessionId"]
        if restricted:
            forced = {"name": "forced-colors", "value": "active"}
            self._devtools("Emulation.setEmulatedMedia", features=[forced])

    def _post(self, command, **fields):
        response = self._http.post(f"{self._session}/{command}".rstrip("/"), json=fields)
        assert response.is_success, response.text
        return response.json()["value"]

    def _devtools(self, command, **fields):
        self._post("goog/cdp/execute", cmd=command, params=fields)

    def forget_touches(self):
        """After a pinch, chromedriver's touches give no pointer events to the tab's later pages."""
        tab = self._post("window/new", type="tab")["handle"]
        self._http.delete(f"{self._session}/window")
        self._post("window", handle=tab)

    def go(self, address):
        self._post("url", url=address)

    def run(self, script, *args):
        return self._post("execute/sync", script=script, args=args)

    def perform(self, *sources):
        self._post("actions", actions=sources)

    def repeat_key(self, key):
        """Chromedriver would send a second keyDown as a new press."""
        self._devtools("Input.dispatchKeyEvent", type="keyDown", key=key, autoRepeat=True)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self._devtools("Emulation.setDeviceMetricsOverride", **size)

    def close(self):
        self._http.delete(self._session)
        self._http.close()
        self._process.terminate()
        self._process.communicate()


class Firefox:
    path = program("firefox-esr", "firefox")
    is_installed = bool(path)

    def __init__(self, profile, restricted):
        prefs = {"marionette.port": 0, "toolkit.legacyUserProfileCustomizations.stylesheets": True}
        if restricted:
            prefs |= {"browser.display.document_color_use": 2, "network.cookie.cookieBehavior": 2}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});" for name, to in prefs.items())
        (profile / "user.js").write_text("\n".join(lines))
        # Its toolbars would keep the window wider than a phone. It hangs if they are removed.
        (profile / "chrome").mkdir()
        (profile / "chrome/userChrome.css").write_text(
            ":root { min-width: 0 !important } "
            "#navigator-toolbox { position: fixed !important; visibility: hidden !important }"
        )
        self._process = subprocess.Popen(
            [self.path, "--headless", "--marionette", "--no-remote", "--profile", profile],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port_file = profile / "MarionetteActivePort"
        port = wait_for(lambda: port_file.exists() and port_file.read_text())
        with socket.create_connection(("127.0.0.1", int(port)), timeout=60) as connection:
            self._stream = connection.makefile("rwb")
        self._receive()  # its greeting
        self._send("NewSession")

    def _receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **fields):
        message = json.dumps([0, 1, f"WebDriver:{command}", fields]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def forget_touches(self):
        """Firefox keeps nothing of them."""

    def go(self, address):
        self._send("Navigate", url=address)

    def run(self, script, *args):
        return self._send("ExecuteScript", script=script, args=args)

    def perform(self, *sources):
        self._send("PerformActions", actions=sources)

    def repeat_key(self, key):
        self.perform({"type": "key", "id": "keys", "actions": [{"type": "keyDown", "value": key}]})

    def resize(self, width, height):
        self._send("SetWindowRect", width=width, height=height)

    def close(self):
        self._stream.close()
        self._process.terminate()
        self._process.wait()
