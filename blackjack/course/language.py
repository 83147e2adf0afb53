"""`set_language`, with the sentences that the notebook's course has corrected."""

from blackjack.course import material
from blackjack.words import set_language as choose_language
from blackjack.words import use_corrections


def set_language(code: str) -> None:
    """Speak this language from now on: `set_language("cs")`."""
    corrections = material.folder_here() / material.CORRECTIONS
    if corrections.is_dir():
        use_corrections(corrections)
    choose_language(code)
