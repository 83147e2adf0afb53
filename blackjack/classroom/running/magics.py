"""Turns a cell into plain Python as a kernel does. The worker is spared the import of IPython."""

import re
import warnings
from threading import Lock

# Magics, shell lines, help and pasted prompts.
_MAY_BE_IPYTHON = re.compile(r"^\s*(?:[%!?]|>>>|In \[)|= *[%!]|^\s*[\w.*]+\?+\s*$", re.MULTILINE)
# The rest of their cell is Python. As such, it can be run statement by statement.
_AROUND_PYTHON = re.compile(r"\A(\s*)%%(?:time|timeit|capture|prun)\b.*")
_ONE_AT_A_TIME = Lock()  # the filter of warnings belongs to all threads


def as_python(cell: str) -> str:
    """The lines keep their numbers."""
    cell = _AROUND_PYTHON.sub(r"\1", cell)
    if not _MAY_BE_IPYTHON.search(cell):
        return cell
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        from IPython.core.inputtransformer2 import TransformerManager, leading_empty_lines

        lines = cell.splitlines(keepends=True)
        above = "\n" * (len(lines) - len(leading_empty_lines(lines)))
        try:
            return above + str(TransformerManager().transform_cell(cell))
        except Exception:
            return cell  # Python itself will say what is wrong with it
