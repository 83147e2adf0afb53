"""One line that says how far a long simulation has got, in a terminal or a notebook."""

from time import monotonic

QUIET_SECONDS = 2.0  # a run that is over sooner prints nothing
_SECONDS_BETWEEN_UPDATES = 0.25


class Progress:
    def __init__(self, rounds: int) -> None:
        self._rounds = rounds
        self._due = monotonic() + QUIET_SECONDS
        self._is_shown = False

    def update(self, done: int) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + _SECONDS_BETWEEN_UPDATES
            self._show(done, end="")

    def finish(self, done: int) -> None:
        if self._is_shown:
            self._show(done, end="\n")
        if done < self._rounds:
            print(f"Interrupted. The result is for the first {done:,} rounds.")

    def _show(self, done: int, end: str) -> None:
        self._is_shown = True
        # "\r" goes back to the start of the line, so that each update replaces the last.
        text = f"\rPlayed {done:,} of {self._rounds:,} rounds ({100 * done // self._rounds}%)"
        print(text, end=end, flush=True)
