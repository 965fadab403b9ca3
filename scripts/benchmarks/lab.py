"""A JupyterLab of our own, on loopback, open in Chromium. Needs jupyterlab and playwright."""

import asyncio
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
QUIET = "--disable-gpu", "--disable-quic", "--disable-background-networking"
OFFLINE = (  # JupyterLab looks for news, updates and extensions unless told not to
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


class Relay:
    """Passes a port's traffic on, late by half of `delay_s` in each direction."""

    def __init__(self, target: int) -> None:
        self.target, self.delay_s = target, 0.0
        loop = asyncio.new_event_loop()
        server = loop.run_until_complete(asyncio.start_server(self._join, HOST, 0))
        self.port: int = server.sockets[0].getsockname()[1]
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection(HOST, self.target)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop, due = asyncio.get_running_loop(), 0.0
        while data := await reader.read(1 << 20):
            due = max(due + 1e-6, loop.time() + self.delay_s / 2)
            loop.call_at(
                due, lambda late: None if writer.is_closing() else writer.write(late), data
            )
        loop.call_at(due + 0.01, writer.close)


def write_notebook(path: Path, *cells: str) -> None:
    empty: dict[str, object] = {"metadata": {}, "outputs": [], "execution_count": None}
    whole = {
        "cells": [{"cell_type": "code", "source": cell, **empty} for cell in cells],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    path.write_text(json.dumps(whole), encoding="utf-8")


@contextmanager
def opened(notebook: Path, script: str = "") -> Iterator[tuple[Any, Relay]]:
    """Playwright's page, once the kernel is ready. `script` runs in the page before its own."""
    from playwright.sync_api import sync_playwright

    with socket.create_server((HOST, 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        folders = {f"JUPYTER_{name}_DIR": home for name in ("CONFIG", "RUNTIME", "DATA")}
        options = f"--ip={HOST}", f"--port={port}", "--no-browser", "--allow-root", *OFFLINE
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options, "--port-retries=0"],
            cwd=notebook.parent,
            env=os.environ | folders | {"JUPYTER_TOKEN": token},
            stderr=subprocess.DEVNULL,
        )
        stack.callback(server.wait)
        stack.callback(server.terminate)
        while not list(Path(home).glob("jpserver-*.json")):
            assert server.poll() is None, "JupyterLab did not start"
            time.sleep(0.1)
        relay, playwright = Relay(port), stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        stack.callback(browser.close)
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.set_default_timeout(120_000)
        page.add_init_script(script)
        page.goto(f"http://{HOST}:{relay.port}/doc/tree/{notebook.name}?token={token}")
        page.get_by_text("| Idle").wait_for()
        yield page, relay
