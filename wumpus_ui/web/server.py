"""The live page's server. It knows no game: it is given a function that makes the page, and the page's calls.

It listens on the loopback address only, serves no files, and answers only its own page, given the token.
"""

import asyncio
import json
import signal
import socket
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, nullcontext, redirect_stdout, suppress
from functools import partial
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from planners.harness.recording import Json
from wumpus_ui.common.messages import report
from wumpus_ui.common.signals import STOP_SIGNALS, handling
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.web.access import TOKEN, Access, opened_in_browser
from wumpus_ui.web.api import Calls, answer
from wumpus_ui.web.background import in_event_loop, when_stopped

HOST = "127.0.0.1"
MAX_REQUEST = 500_000  # bytes; a 100x100 cave with three things in every room takes half of it
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}
NO_TOKEN = "This server needs its token. Open the whole address that the program printed."


class Page(NamedTuple):
    html: Callable[[], str]
    calls: Calls
    stateless: bool = False  # so its calls need not wait their turn, as behind a question that was given up


Linked = Mapping[str, Page]  # further pages, by their addresses
ALONE: Linked = {}


def serve(page: Callable[[], str], calls: Calls, linked: Linked = ALONE, subject: str = "game") -> None:
    """Serve the page on a free port, print its address and open it. Return at Ctrl-C or a like signal.

    Inside an event loop, return at once and serve until `stop_serving`.
    """
    with suppress(KeyboardInterrupt), ExitStack() as resources:
        listener = resources.enter_context(socket.create_server((HOST, 0)))
        port, access = listener.getsockname()[1], Access()
        app, address = (
            make_app(page, calls, port, access, linked),
            f"http://{HOST}:{port}/?{TOKEN}={access.token}",
        )
        config = uvicorn.Config(
            app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)

        def announce(advice: str) -> None:
            Terminal().show([[(address, "bold")]])
            report(f"The {subject} is on that page. {advice} when you are done.")
            resources.enter_context(opened_in_browser(address))

        def stop(*_: object) -> None:
            server.should_exit = True  # an exception might land in a request, which would swallow it

        if in_event_loop():
            announce("Call wumpus_ui.notebook.stop_serving()")
            thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
            thread.start()
            resources.callback(thread.join)
            resources.callback(stop)
            when_stopped(resources.pop_all().close)
        else:
            with handling([signal.SIGINT, *STOP_SIGNALS], stop):
                announce("Press Ctrl-C here")
                with redirect_stdout(sys.stderr):  # what an agent prints is no part of the report
                    server.run([listener])


def make_app(
    page: Callable[[], str], calls: Calls, port: int, access: Access, linked: Linked = ALONE
) -> ASGIApp:
    pages = {"": Page(page, calls), **linked}
    owners = {name: each for each in pages.values() for name in each.calls}
    turn = threading.Lock()  # a session does one thing at a time

    async def home(address: str, request: Request) -> Response:
        if TOKEN in request.query_params:
            return access.redirect(address)
        return await _in_background(partial(render, pages[address]))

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

    homes = [Route(f"/{address}", partial(home, address)) for address in pages]
    routes = [*homes, Route("/api/{name}", call, methods=["POST"])]
    site = Starlette(routes=[*routes, Mount(access.folder, routes=routes)])
    hosts = f"{HOST}:{port}", f"localhost:{port}"

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        """Keep out other sites: the Origin stops their scripts, and the Host stops DNS rebinding."""
        request = Request(scope)
        headers = request.headers
        host = headers.get("host")
        ours = host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        if not ours:
            await _refusal(403, "this server answers only its own page")(scope, receive, send)
        elif not access.admits(request):
            await _refusal(403, NO_TOKEN)(scope, receive, send)
        else:
            await site(scope, receive, send)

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
