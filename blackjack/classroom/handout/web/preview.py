"""`blackjack preview`: shows a site on this computer alone."""

import errno
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from blackjack.words import _


class SiteHandler(SimpleHTTPRequestHandler):
    # Python takes these from Windows' registry, where they are often wrong.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: object) -> None:
        """A line for each file would bury the address."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # JupyterLite asks for many files at once
    allow_reuse_address = not hasattr(errno, "WSAEADDRINUSE")  # on Windows it shares a busy port

    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), partial(SiteHandler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}/"


def preview(folder: Path, port: int, open_browser: bool) -> None:
    if not (folder / "app" / "jupyter-lite.json").is_file():
        raise ValueError(
            _(
                "{folder} holds no site. Write one with handout --format web.",
                folder=folder,
            )
        )
    try:
        server = SiteServer(folder, port)
    except (OSError, OverflowError) as error:
        raise ValueError(
            _(
                "Port {port} cannot be used ({reason}). Choose another with --port.",
                port=port,
                reason=error,
            )
        ) from None
    with server, suppress(KeyboardInterrupt):
        print(
            _(
                "The site is at {address}, on this computer only. Press Ctrl-C to stop.",
                address=server.address,
            ),
            flush=True,
        )
        if open_browser:
            webbrowser.open(server.address)
        server.serve_forever()
