"""Printing who has won."""

import re
from typing import Any

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.results import WINNER_MISTAKES
from blackjack.blackjack_course.judges.samples import TOTALS
from blackjack.blackjack_course.judges.screen import printed_words
from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.judges.printing import RETURNS, SILENT
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.words import ENGLISH, Text, _p, language, speaking

OTHER_WORDS = Mistake("other words", "The line must contain one of: {phrases}.", id="other-words")
TWO_RESULTS = Mistake(
    "announces two results", "Only one of the three messages may be printed.", id="two-results"
)

right = part1.announce_winner
hints = [
    Text("`winner` knows who won already. Call it, and keep its result in a variable."),
    Text("Compare that result with the three texts it can be, and `print` a message for each."),
    Text("Only one of the three messages may appear. Do not call your variable `winner`."),
]


def judge(trial: Trial) -> None:
    languages = [_phrases(code) for code in dict.fromkeys([language(), ENGLISH])]
    for totals in TOTALS:
        trial.require(_require_announcement, trial, languages, totals)


def _require_announcement(trial: Trial, languages: list[dict[str, str]], totals: Any) -> None:
    returned, printed, due = trial.call(*totals), trial.printed, part1.winner(*totals)
    # Exact capitals come first: "Dealer wins. Maybe you win next time" is one result.
    found = _results_in(printed, languages) or _results_in(printed, languages, re.I)
    if found == [due]:
        return
    phrase, known = languages[0][due], None
    if not printed.strip():
        known = SILENT if returned is None else RETURNS
    elif not found:
        other_words = OTHER_WORDS.about(phrases=", ".join(languages[0].values()))
        known = lookalike(printed.strip(" !.\n"), phrase) or other_words
    elif len(found) > 1:
        known = TWO_RESULTS
    else:
        known = next((m for m in WINNER_MISTAKES if m.when and m.when(*totals, found[0])), None)
    expected = Text("{text} is printed", text=repr(phrase))
    raise NotYet(
        known, call=trial.call_text(*totals), expected=expected, got=printed_words(printed)
    )


def _phrases(code: str) -> dict[str, str]:
    with speaking(code):
        return {
            "player": _p("announcement", "You win"),
            "dealer": _p("announcement", "Dealer wins"),
            "tie": _p("announcement", "Tie"),
        }


def _results_in(text: str, languages: list[dict[str, str]], flags: int = 0) -> list[str]:
    def is_there(words: str) -> bool:
        # Chinese has no spaces, so only a Latin letter can make a phrase part of another word.
        return bool(re.search(f"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])", text, flags))

    return [who for who in languages[0] if any(is_there(each[who]) for each in languages)]
