"""Tells a name that may be a person's from one that only says what a file or a folder holds."""

import re

from blackjack.classroom.collecting.files import File

_NUMBERED = (
    r"sheet|list|hw|homework|week|lesson|lab|task|assignment|exercise|ps|part|version|verze|v"
    r"|t[yý]den|[uú]kol|d[uú]|cvi[cč]en[ií]|作业|练习|版本"
)
_ALONE = (
    r"sheets?|untitled|exercises|notebooks|solutions?|submissions?|submitted|blackjack(-\w+)?"
    r"|hw|homework|assignment|work|class|late|downloads?|desktop|final|draft|old|new|backup|copy"
    r"|classroom|python|of|my|main|answers?|files|kopie|[uú]kol|作业|副本"
)
_NOBODYS = re.compile(
    rf"(?:(?:(?:{_NUMBERED})[ _-]?\d|(?:{_ALONE})(?![^\W\d_]))[\d _().-]*+)+"
    r"|\d_[a-z_]+[\d _()-]*(copy[\d ]*)?",  # a lesson
    re.IGNORECASE,
)
_NUMBER = rf"(?:{_NUMBERED})[ _]?\d\d?"
_AROUND_NAME = re.compile(
    rf"^{_NUMBER}[ _-]+|[ _-]+{_NUMBER}$|[ _-]+20\d\d[_-]\d\d?[_-].*|-Copy\d+$", re.IGNORECASE
)
_ENDINGS = re.compile(r"(\.ipynb|\.py)?(\.[a-z]\w{0,4})?$", re.IGNORECASE)
_HANDED_IN = (".py", ".pdf", ".doc", ".docx", ".html", ".zip", ".rar", ".7z")
_TEACHERS = ("readme", "index", "roster", "start.py")


def is_nobodys(name: str) -> bool:
    """
    >>> [is_nobodys(name) for name in ("Week 1", "Copy of sheet1 (2)", "Du", "Newman")]
    [True, True, False, False]
    """
    return bool(_NOBODYS.fullmatch(name))


def looks_like_a_full_name(name: str) -> bool:
    """
    >>> [looks_like_a_full_name(name) for name in ("Eva Král", "Week One", "Cards and loops")]
    [True, False, False]
    """
    words = name.replace(",", " ").split()
    are_names = all(word.istitle() and not is_nobodys(f"{word}1") for word in words)
    return 2 <= len(words) <= 3 and are_names and not re.search(r"\d", name)


def stem(filename: str) -> str:
    return _ENDINGS.sub("", filename, count=1) or filename


def name_in(filename: str) -> str:
    """The person that a file's name speaks of, or "".

    >>> name_in("Ann Lee - Sheet 1.ipynb"), name_in("sheet1(1).ipynb")
    ('Ann Lee', '')
    """
    name = _AROUND_NAME.sub("", stem(filename)).strip()
    return "" if is_nobodys(stem(filename)) or is_nobodys(name) else name


def looks_like_work(file: File) -> bool:
    name = file.path.name.lower()
    return not name.startswith(_TEACHERS) and (
        name.endswith(_HANDED_IN) or ".ipynb" in name or ".py." in name
    )
