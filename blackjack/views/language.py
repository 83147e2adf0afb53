"""The message catalogues in languages/, and typed answers in each language."""

import tomllib
import unicodedata
from pathlib import Path

FOLDER = Path(__file__).parent / "languages"
LANGUAGES = tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))

# These are understood in every language.
YES = ["y", "yes", "h", "hit", "1"]
NO = ["n", "no", "s", "stand", "0"]


class Language:
    """Call it to get a message.

    >>> Language("cs")("round", number=2)
    'Kolo 2'
    """

    def __init__(self, code: str) -> None:
        pass
        catalogue = tomllib.loads((FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
        self.code = code
        self.yes: list[str] = catalogue["yes"] + YES
        self.no: list[str] = catalogue["no"] + NO
        self.faces: list[str] = catalogue["faces"]
        self.suits: list[str] = catalogue["suits"]
        self.texts: dict[str, str] = catalogue["text"]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.texts[key].format(**values)


def plain_answer(typed: str) -> str:
    """An answer without what never matters: case, spaces, full-width forms, a closing mark.

    >>> plain_answer("  YES! ")
    'yes'
    """
    # PowerShell can put a byte-order mark in front of piped text.
    text = unicodedata.normalize("NFKC", typed).replace("\ufeff", "")
    return text.strip().rstrip(".!。").strip().casefold()
