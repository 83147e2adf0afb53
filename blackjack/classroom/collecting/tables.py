"""Reads a table as a spreadsheet program saves it."""

import csv
import io
import locale
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from blackjack.classroom.limits import MOST_BYTES_IN_FILE
from blackjack.words import _

Rows = list[list[str]]

# Excel's plain "CSV" is in the code page of Windows, which goes by its language.
# English tells nothing: it is the language of courses anywhere.
CODE_PAGES = {"cs": "cp1250", "zh": "gb18030"}
WESTERN_CODE_PAGE = "cp1252"
DELIMITERS = ",;\t|"
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")


@dataclass(frozen=True)
class Table:
    rows: Rows
    delimiter: str = ""  # none in a workbook
    code_page: str = ""  # if the file does not tell its encoding
    tab: str = ""  # of a workbook


def readings(path: Path, language: str, code_page: str | None = None) -> list[Table]:
    """The table with each delimiter that it may have, or each sheet of a workbook."""
    if not path.is_file():
        raise ValueError(_("There is no file called {path}.", path=path))
    if path.stat().st_size > MOST_BYTES_IN_FILE:
        raise ValueError(_("{path} is too large to be a list of students.", path=path))
    content = path.read_bytes()
    try:
        if content.startswith(b"PK\3\4"):
            return _tabs(content)
        text, chosen = _decoded(content, language, code_page)
        if "\0" in text:
            raise UnicodeError  # an old .xls, or no table at all
        return [Table(_rows(text, each), each, chosen) for each in DELIMITERS]
    except Exception:  # a damaged workbook raises errors of many kinds
        raise ValueError(
            _('{path} cannot be read as a table. Save it as .xlsx or "CSV UTF-8".', path=path)
        ) from None


def _decoded(content: bytes, language: str, code_page: str | None) -> tuple[str, str]:
    """The text, and the code page if one had to be chosen for it."""
    sure = ["utf_8", "utf_16"] if content.startswith(UTF_16_MARKS) else ["utf_8"]
    likely = [code_page, locale.getencoding(), CODE_PAGES.get(language)]
    wanted = [iana_name(each, strict=False) for each in (*sure, *likely) if each]
    possible = [*wanted, *CODE_PAGES.values(), WESTERN_CODE_PAGE]
    fits = from_bytes(content, cp_isolation=possible, threshold=9)
    chosen = [(fit, each) for each in wanted for fit in fits if each in fit.could_be_from_charset]
    fit, encoding = [*chosen, *((fit, fit.encoding) for fit in fits)][0]
    return str(fit).removeprefix("\ufeff"), "" if encoding in sure or code_page else encoding


def _rows(text: str, delimiter: str) -> Rows:
    lines = io.StringIO(text, newline="")
    is_typed = f'{delimiter} "' in text  # by hand, with a space before a quote
    return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=is_typed))


def workbook_tabs(content: bytes) -> list[Any]:
    import openpyxl  # slow to load

    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        return list(openpyxl.load_workbook(io.BytesIO(content), data_only=True).worksheets)


def _tabs(content: bytes) -> list[Table]:
    return [
        Table([["" if c is None else str(c) for c in row] for row in sheet.values], tab=sheet.title)
        for sheet in workbook_tabs(content)
        if sheet.sheet_state == "visible"
    ]
