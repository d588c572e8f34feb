"""Who may use a live server: other accounts on the machine can reach its port, but they lack its token."""

import secrets
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

TOKEN = "token"  # its name, in an address and as a cookie
FORWARDING_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={address}">
<title>wumpus-kb</title>
<a href="{address}">Open the page</a>
"""


class Access:
    """The printed address holds the token. A browser swaps it for a cookie, so no page ever sees it.

    A browser sends a cookie to every port of a host, and so to the servers of other accounts too. The pages
    are therefore in a folder with a random name, and the cookie is for that folder alone.
    """

    def __init__(self) -> None:
        self.token, self.folder = secrets.token_hex(24), f"/{secrets.token_hex(8)}"

    def admits(self, request: Request) -> bool:
        offered = request.query_params.get(TOKEN, request.cookies.get(TOKEN, ""))
        return secrets.compare_digest(offered.encode(errors="replace"), self.token.encode())

    def redirect(self, page: str) -> Response:
        """Set the cookie, and send the browser to the page's address without the token."""
        response = RedirectResponse(f"{self.folder}/{page}", 303, {"Cache-Control": "no-store"})
        # A "strict" cookie would not be sent on a visit that began in a notebook or at the forwarding page.
        response.set_cookie(TOKEN, self.token, path=self.folder, httponly=True, samesite="lax")
        return response


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Open a private file that forwards to the address. Any account can read a browser's command line."""
    with TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "open.html")
        file.touch(mode=0o600)
        file.write_text(FORWARDING_PAGE.format(address=address), "utf-8")
        threading.Thread(target=_open, args=[file], daemon=True).start()  # it may block
        yield


def _open(file: Path) -> None:
    with suppress(webbrowser.Error, OSError):  # the address has been printed
        webbrowser.open(file.as_uri())
