"""`blackjack preview`: shows a site on this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from blackjack.classroom.local_server import LocalServer, QuietHandler
from blackjack.words import _


class SiteHandler(QuietHandler, SimpleHTTPRequestHandler):
    # Python takes these from Windows' registry, where they are often wrong.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }


class SiteServer(LocalServer):
    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(partial(SiteHandler, directory=str(folder)), port)


def preview(folder: Path, port: int, open_browser: bool) -> None:
    if not (folder / "app" / "jupyter-lite.json").is_file():
        raise ValueError(
            _(
                "{folder} holds no site. Write one with handout --format web.",
                folder=folder,
            )
        )
    server = SiteServer(folder, port)
    message = _(
        "The site is at {address}, on this computer only. Press Ctrl-C to stop.",
        address=server.address,
    )
    server.serve_until_ctrl_c(partial(print, message, flush=True), open_browser)
