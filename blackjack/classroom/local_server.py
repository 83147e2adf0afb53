"""What the site's preview and the marking page share: a server for this computer alone."""

import errno
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from blackjack.words import _


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the address."""


class LocalServer(ThreadingHTTPServer):
    allow_reuse_address = not hasattr(errno, "WSAEADDRINUSE")  # on Windows it shares a busy port
    request_queue_size = 64  # JupyterLite asks for many files at once; in marking, each key does

    def __init__(self, handler: Callable[..., QuietHandler], port: int, path: str = "/") -> None:
        try:
            super().__init__(("127.0.0.1", port), handler)
        except (OSError, OverflowError) as error:
            message = _(
                "Port {port} cannot be used ({reason}). Choose another with --port.",
                port=port,
                reason=error,
            )
            raise ValueError(message) from None
        self.address = f"http://127.0.0.1:{self.server_port}{path}"

    def serve_until_ctrl_c(self, announce: Callable[[], None], open_browser: bool) -> None:
        with self, suppress(KeyboardInterrupt):
            announce()
            if open_browser:
                webbrowser.open(self.address)
            self.serve_forever()
