"""The notebook's file, which shows code that is typed but has not run. It may be out of date."""

import os
from dataclasses import dataclass
from pathlib import Path

from blackjack.cells import read_cells


@dataclass(frozen=True)
class Saved:
    cells: tuple[str, ...] = ()  # the code cells
    time: float = 0


def read_saved() -> Saved:
    """Empty where Jupyter does not name the file, or it cannot be read."""
    try:
        path = Path(os.environ["JPY_SESSION_NAME"])
        code = [cell.source.strip() for cell in read_cells(path) if cell.is_code]
        return Saved(tuple(code), path.stat().st_mtime)
    except (OSError, ValueError, KeyError):
        return Saved()
