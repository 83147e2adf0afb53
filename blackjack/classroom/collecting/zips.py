"""Lists the files in a zip. Nothing is unpacked."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from zipfile import ZipFile

from blackjack.classroom.collecting.files import File, tidy, without_clutter
from blackjack.classroom.collecting.notes import MachineFault, Unusable
from blackjack.words import Text

# What Windows names a zip's files in, by its language.
CODE_PAGES = {"en": "cp437", "cs": "cp852", "zh": "gbk"}
ANY_BYTES = "cp437"  # reads every name, though not always rightly

_LOCKED = 1  # among a member's flags


@contextmanager
def files_in_zip(file: File, encoding: str) -> Iterator[list[File]]:
    """Raises UnicodeError if the names that do not state their encoding are not in this one."""
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(file.open())
            archive = stack.enter_context(ZipFile(stream, metadata_encoding=encoding))
        except Exception as error:  # each kind of compression has errors of its own
            if isinstance(error, UnicodeError) and encoding != ANY_BYTES:
                raise
            if isinstance(fault := file.unreadable(error), MachineFault):
                raise fault from None
            words = Text("{file} is damaged or is not a zip.", file=file.name)
            raise Unusable("damaged", words) from None
        yield list(without_clutter(list(_members(archive, file.name))))


def _members(archive: ZipFile, name: str) -> Iterator[File]:
    for member in archive.infolist():
        path = tidy(member.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
            raise Unusable(
                "leads-out",
                Text(
                    "{file} is refused: the path {path} leads out of its folder.",
                    file=name,
                    path=str(path),
                ),
            )
        if member.flag_bits & _LOCKED:
            words = Text("{file} is locked with a password. Unpack it first.", file=name)
            raise Unusable("locked", words)
        if path.parts and not member.filename.endswith(("/", "\\")):
            yield File(path, member.file_size, partial(archive.open, member))
