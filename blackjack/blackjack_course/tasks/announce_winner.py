"""Printing who has won."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import starmap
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

Forms = dict[str, list[str]]  # the phrases that announce each result
# Chinese has no spaces, so only a Latin letter can make a phrase part of another word.
APART = "(?<![A-Za-z]){}(?![A-Za-z])"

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
    forms: Forms = {"player": [], "dealer": [], "tie": []}
    for code in dict.fromkeys([language(), ENGLISH]):
        with speaking(code):
            forms["player"].append(_p("announcement", "You win"))
            forms["dealer"].append(_p("announcement", "Dealer wins"))
            forms["tie"].append(_p("announcement", "Tie"))
            forms["player"] += _p("announcement: other forms, with commas", "You win").split(", ")
    for totals in TOTALS:
        trial.require(_require_announcement, trial, forms, totals)


def _require_announcement(trial: Trial, forms: Forms, totals: Any) -> None:
    returned, printed, due = trial.call(*totals), trial.printed, part1.winner(*totals)
    found, case = _results_in(printed, forms), trial.cases[-1]
    if found == [due]:
        return
    phrase, known = forms[due][0], None
    if not printed.strip():
        known = SILENT if returned is None else RETURNS
    elif not found:
        other_words = OTHER_WORDS.about(phrases=", ".join(each[0] for each in forms.values()))
        known = lookalike(printed.strip(" !.\n"), phrase) or other_words
    elif len(found) > 1:
        known = TWO_RESULTS
    elif trial.explains:
        known = _mistake_in_all(list(_wrong_winners(trial, forms)))
    expected, call = Text("{text} is printed", text=repr(phrase)), trial.call_text(*totals)
    raise NotYet(known, case=case, call=call, expected=expected, got=printed_words(printed))


def _wrong_winners(trial: Trial, forms: Forms) -> Iterator[tuple[int, int, str]]:
    with suppress(NotYet):
        for player, dealer in TOTALS:
            trial.call(player, dealer)
            found = _results_in(trial.printed, forms)
            if len(found) == 1 and found[0] != part1.winner(player, dealer):
                yield player, dealer, found[0]


def _mistake_in_all(failures: list[tuple[int, int, str]]) -> Mistake | None:
    fitting = (each for each in WINNER_MISTAKES if each.when and all(starmap(each.when, failures)))
    return next(fitting, None) if failures else None


def _results_in(text: str, forms: Forms) -> list[str]:
    def found(flags: int) -> list[str]:
        return [
            who
            for who, phrases in forms.items()
            if any(re.search(APART.format(re.escape(each)), text, flags) for each in phrases)
        ]

    # Exact capitals come first: "Dealer wins. Maybe you win next time" is one result.
    return found(0) or found(re.IGNORECASE)
