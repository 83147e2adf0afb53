"""What the web site's page sends along with each cell that it runs: see pages/running.js."""

from dataclasses import dataclass

KEY = "sitePage"  # in the request's metadata


@dataclass(frozen=True)
class SitePage:
    cells: list[str] | None = None  # the code cells, as they stand on the screen
    stop_answer: str | None = None  # what the stop button types into a waiting box
    # The page withdraws this address when the stop button is pressed. Python runs in a worker,
    # which gets no message while it is busy, but can fetch.
    address: str = ""

    def is_stop_pressed(self) -> bool:
        if not self.address:
            return False
        from js import XMLHttpRequest
        from pyodide.ffi import JsException

        request = XMLHttpRequest.new()
        request.open("GET", self.address, False)
        try:
            request.send()
        except JsException:
            return True
        return False
