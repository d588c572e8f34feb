"""The live page's server. It knows no game: it is given a function that makes the page, and the page's calls.

It listens on the loopback address only, serves no files, and answers only the page that it served.
"""

import asyncio
import json
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import nullcontext, redirect_stdout, suppress
from functools import partial
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from planners.harness.recording import Json
from wumpus_ui.common.messages import report
from wumpus_ui.common.signals import STOP_SIGNALS, handling
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.web.api import Calls, answer

HOST = "127.0.0.1"
MAX_REQUEST = 500_000  # bytes; a 100x100 cave with three things in every room takes half of it
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


class Page(NamedTuple):
    html: Callable[[], str]
    calls: Calls
    stateless: bool = False  # so its calls need not wait their turn, as behind a question that was given up


Linked = Mapping[str, Page]  # further pages, by their addresses
ALONE: Linked = {}


def serve(page: Callable[[], str], calls: Calls, linked: Linked = ALONE, subject: str = "game") -> None:
    """Serve the page on a free port, print its address and open it. Return at Ctrl-C or a like signal."""
    with suppress(KeyboardInterrupt), socket.create_server((HOST, 0)) as listener:
        port = listener.getsockname()[1]
        app, address = make_app(page, calls, port, linked), f"http://{HOST}:{port}/"
        config = uvicorn.Config(
            app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)

        def stop(*_: object) -> None:
            server.should_exit = True  # an exception might land in a request, which would swallow it

        with handling([signal.SIGINT, *STOP_SIGNALS], stop):
            Terminal().show([[(address, "bold")]])
            report(f"The {subject} is on that page. Press Ctrl-C here when you are done.")
            threading.Thread(target=_open_browser, args=[address], daemon=True).start()  # it may block
            with redirect_stdout(sys.stderr):  # what an agent prints is no part of the report
                server.run([listener])


def _open_browser(address: str) -> None:
    with suppress(webbrowser.Error, OSError):  # the address has been printed
        webbrowser.open(address)


def make_app(page: Callable[[], str], calls: Calls, port: int, linked: Linked = ALONE) -> ASGIApp:
    pages = {"": Page(page, calls), **linked}
    owners = {name: each for each in pages.values() for name in each.calls}
    turn = threading.Lock()  # a session does one thing at a time

    async def home(shown: Page, request: Request) -> Response:
        return await _in_background(partial(render, shown))

    def render(shown: Page) -> Response:
        with turn:
            return HTMLResponse(shown.html().encode(errors="replace"), headers=HEADERS)

    def respond(name: str, body: bytes) -> Response:
        with nullcontext() if owners[name].stateless else turn:
            return _reply(*answer(owners[name].calls[name], body))

    async def call(request: Request) -> Response:
        if (name := request.path_params["name"]) not in owners:
            return _refusal(404, "there is no such call")
        if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            return _refusal(415, "the body must be application/json")
        body = b""
        with suppress(ClientDisconnect):
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_REQUEST:
                    return _refusal(413, f"a request may have at most {MAX_REQUEST:,} bytes")
        return await _in_background(lambda: respond(name, body))

    homes = [Route(f"/{address}", partial(home, each)) for address, each in pages.items()]
    routes = Starlette(routes=[*homes, Route("/api/{name}", call, methods=["POST"])])
    hosts = f"{HOST}:{port}", f"localhost:{port}"

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        """Keep out other sites: the Origin stops their scripts, and the Host stops DNS rebinding."""
        headers = Headers(scope=scope)
        host = headers.get("host")
        ours = host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        app = routes if ours else _refusal(403, "this server answers only its own page")
        await app(scope, receive, send)

    return guarded


async def _in_background(job: Callable[[], Response]) -> Response:
    """Work in a daemon thread. A pool's would keep the program alive after Ctrl-C if an agent hung."""
    done: Future[Response] = Future()

    def work() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(job())
            except Exception as error:
                done.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(done)


def _reply(content: Json, status: int = 200) -> Response:
    return Response(json.dumps(content, separators=(",", ":")), status, HEADERS, "application/json")


def _refusal(status: int, cause: str) -> Response:
    return _reply({"error": cause}, status)
