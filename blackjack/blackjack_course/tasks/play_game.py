"""Several rounds on one deck, which may run out at any card."""

from collections.abc import Callable
from functools import partial

from blackjack.assignment import part3
from blackjack.assignment.part1 import LIMIT, is_bust
from blackjack.assignment.part2 import new_deck
from blackjack.blackjack_course.judges.dealing import ScriptedDealer
from blackjack.blackjack_course.judges.deals import Deal, deals, from_one_deck
from blackjack.blackjack_course.judges.played_rounds import PlayedRounds
from blackjack.blackjack_course.judges.rounds import judge_deals
from blackjack.blackjack_course.judges.samples import deck_of
from blackjack.tutor.trial import Trial
from blackjack.words import Text

SOURCE = "`draw_or_refill(deck)`"

right = part3.play_game
stands_in = False
hints = [
    Text("Write a helper that plays one round, like `play_deck_round`, but with `draw_or_refill`."),
    Text("Start with an empty list. In a `for` loop, play a round and `append` its winner."),
    Text("Both totals start anew in each round, but the deck does not. `return` after the loop."),
]


def judge(trial: Trial) -> None:
    dealer = ScriptedDealer(trial)

    def play(rounds: list[Deal], start: list[int]) -> tuple[PlayedRounds, list[Callable[[], None]]]:
        deck = list(start)
        game = PlayedRounds(trial, dealer, rounds, SOURCE, deck, len(rounds))
        winners = partial(game.require_result, [deal.winner for deal in rounds])
        shown_too = [game.require_announcement, game.require_totals_shown] * (len(rounds) == 1)
        return game, [
            game.require_order,
            *shown_too,
            winners,
            partial(game.require_deck, start, deck),
        ]

    def require_game(rounds: list[Deal], start: list[int]) -> None:
        for require in play(rounds, start)[1]:
            require()

    as_played = judge_deals(trial, deals(), lambda deal: play([deal], new_deck()))
    plain = [deal for deal in as_played if deal.player_total != LIMIT]
    bust = next(deal for deal in plain if is_bust(deal.player_total))
    for rounds in (plain[:2], from_one_deck([bust, *plain], 3), from_one_deck(plain[2:], 4)):
        cards = [card for deal in rounds for card in deal.cards]
        trial.require(require_game, rounds, new_deck())
        for left in range(len(cards) + 1):  # the deck runs out at every possible card
            trial.require(require_game, rounds, deck_of(*cards[:left]))
    trial.require(require_game, [], new_deck())
