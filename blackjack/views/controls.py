"""Names the controls that this student has: JupyterLab's, or the buttons of the web site."""

from blackjack.tutor.guard import IN_BROWSER
from blackjack.words import Text


def how_to_go_on() -> Text:
    """The one way that is named after a restart, a reload or a night."""
    if IN_BROWSER:
        return Text("To go on, click this cell, and press “Catch up” at the top.")
    return Text(
        "To go on, click this cell, and choose Kernel > Restart Kernel and Run up to Selected Cell."
    )


def stop_button() -> Text | str:
    return Text("■ Stop") if IN_BROWSER else "■"
