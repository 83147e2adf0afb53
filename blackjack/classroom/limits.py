"""Every limit of marking. docs/marking-reference.md states them for teachers."""

from dataclasses import dataclass
from pathlib import Path

MB = 1_000_000

MOST_FILES = 100_000
MOST_BYTES_IN_ALL = 20_000 * MB
MOST_BYTES_IN_FILE = 50 * MB
# A zip that one student has handed in. Hidden files and installed software are not counted.
MOST_BYTES_IN_OWN_ZIP = 2_000 * MB
MOST_FILES_IN_OWN_ZIP = 2_000
MOST_BYTES_BESIDE = 5 * MB  # a student's own modules and data, which a sheet may use
MOST_SHEETS_OF_STUDENT = 40
MOST_CODE = 500_000  # characters in the code cells of one notebook


@dataclass(frozen=True)
class WorkerLimits:
    """For the process that marks one notebook. Seconds are CPU time, which load does not change."""

    statement_seconds: float = 5
    exercise_seconds: float = 25  # a little more than a check allows itself
    sheet_seconds: float = 400  # all its workers together; past this, its mark stays empty
    patience: float = 12  # code that waits uses no CPU: it may take this many times longer
    memory: int = 1_500 * MB
    disk: int = 200 * MB
    output: int = 20 * MB  # of reports; what Python prints is thrown away
    least_room: int = 10 * MB  # on the temporary disk; with less, nothing is marked
    tries: int = 3  # when the computer itself fails
    pause: float = 1  # seconds between two tries
    # Past either of these, only the imports, definitions and plain values of a notebook are run.
    stopped_statements: int = 3
    all_statements_seconds: float = 15
    sandbox: Path | None = None  # its prepared folder, which is all that a worker may read there
