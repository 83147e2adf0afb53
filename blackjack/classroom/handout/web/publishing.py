"""Puts a finished site into the teacher's folder, where an earlier one may be.

The folder keeps a record of the files that were written, with their fingerprints. Only those are
ever replaced or removed, and only while nobody has changed them.
"""

import hashlib
import shutil
from pathlib import Path

from blackjack.words import _

RECORD = ".blackjack-site"
Record = set[tuple[str, str]]  # a file's fingerprint, and its path inside the site


def publish(site: Path, target: Path) -> None:
    new = {
        path.relative_to(site).as_posix(): _fingerprint(path)
        for path in site.rglob("*")
        if path.is_file()
    }
    old = _read_record(target)
    ours = old | {(fingerprint, path) for path, fingerprint in new.items()}
    present = {
        path: _fingerprint(target / path)
        for path in sorted({path for fingerprint, path in ours})
        if (target / path).is_file()
    }
    for path in sorted(new):
        if (path in present and (present[path], path) not in ours) or (target / path).is_dir():
            raise _in_the_way(target / path)
        for folder in Path(path).parents:
            if (target / folder).is_file():
                raise _in_the_way(target / folder)

    _write_record(target, ours)  # first, so that a run that is stopped halfway can be repeated
    for path, fingerprint in new.items():
        if present.get(path) != fingerprint:
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            unfinished = target / f"{RECORD}.part"
            shutil.copyfile(site / path, unfinished)
            unfinished.replace(target / path)
    for path, fingerprint in present.items():
        if path not in new and (fingerprint, path) in old:
            _remove(target, path)
    _write_record(target, {(fingerprint, path) for path, fingerprint in new.items()})


def _in_the_way(path: Path) -> ValueError:
    return ValueError(
        _(
            "{path} is a file of your own and would be replaced, so nothing was written. "
            "Move it, or choose another folder.",
            path=path,
        )
    )


def _remove(target: Path, path: str) -> None:
    (target / path).unlink()
    for folder in Path(path).parents[:-1]:
        if not any((target / folder).iterdir()):
            (target / folder).rmdir()


def _fingerprint(path: Path) -> str:
    # Git on Windows changes line ends, which does not make a file the teacher's own.
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def _read_record(target: Path) -> Record:
    if not (target / RECORD).is_file():
        return set()
    lines = (target / RECORD).read_text(encoding="utf-8").splitlines()
    return {(line[:16], line[17:]) for line in lines}


def _write_record(target: Path, record: Record) -> None:
    target.mkdir(parents=True, exist_ok=True)
    lines = [f"{fingerprint} {path}\n" for fingerprint, path in sorted(record)]
    (target / RECORD).write_text("".join(lines), encoding="utf-8")
