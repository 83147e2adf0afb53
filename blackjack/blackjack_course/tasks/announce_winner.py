"""Printing who has won."""

import re

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.played_rounds import printed_words
from blackjack.blackjack_course.judges.results import WINNER_MISTAKES
from blackjack.blackjack_course.judges.samples import TOTALS
from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.values import Try, require_each
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.words import ENGLISH, Text, _p, language, speaking

RETURNS = Mistake(
    "returns instead of printing",
    "This function speaks to the player: use `print`.",
    id="returns-instead",
)
SILENT = Mistake("prints nothing", "With these totals, nothing is printed.", id="prints-nothing")
OTHER_WORDS = Mistake("other words", "The line must contain one of: {phrases}.", id="other-words")
TWO_RESULTS = Mistake(
    "announces two results", "Only one of the three messages may be printed.", id="two-results"
)


@exercise(
    "announce_winner(player_total, dealer_total)",
    sheet=1,
    number=6,
    right=part1.announce_winner,
    hints=[
        Text("`winner` knows who won already. Call it, and keep its result in a variable."),
        Text("Compare that result with the three texts it can be, and `print` a message for each."),
        Text("Only one of the three messages may appear. Do not call your variable `winner`."),
    ],
)
def judge(trial: Trial) -> None:
    languages = [_phrases(code) for code in dict.fromkeys([language(), ENGLISH])]
    returned = {}

    def announced(player: int, dealer: int) -> str:
        returned[player, dealer] = trial.call(player, dealer)
        # Exact capitals come first: "Dealer wins. Maybe you win next time" is one result.
        found = _results_in(trial.printed, languages) or _results_in(trial.printed, languages, re.I)
        return " ".join(found)

    def report(wrong: Try, known: Mistake | None) -> NotYet:
        phrase = languages[0][wrong.expected]
        if not wrong.printed.strip():
            known = SILENT if returned[wrong.arguments] is None else RETURNS
        elif not wrong.got:
            other_words = OTHER_WORDS.about(phrases=", ".join(languages[0].values()))
            known = lookalike(wrong.printed.strip(" !.\n"), phrase) or other_words
        elif " " in wrong.got:
            known = TWO_RESULTS
        expected = Text("{text} is printed", text=repr(phrase))
        call = trial.call_text(*wrong.arguments)
        return NotYet(known, call=call, expected=expected, got=printed_words(wrong.printed))

    require_each(trial, TOTALS, part1.winner, announced, report, WINNER_MISTAKES)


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
