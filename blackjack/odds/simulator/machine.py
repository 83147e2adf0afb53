"""A whole round as one table: from each state, each card leads to the next state.

The strategy and the rules are built in, so playing a card is a single look-up, and NumPy can do
that for thousands of rounds at once.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from blackjack.game.rules import Rules
from blackjack.odds.tables import (
    AFTER,
    CARDS,
    DEALER_DRAWS,
    NO_CARDS,
    OPENING_CARDS,
    TOTAL,
    Flags,
    Integers,
)

# The first states are the ways that a round can end.
WIN, TIE, LOSS, VOID, START = range(5)
_ENDINGS = {"player": WIN, "tie": TIE, "dealer": LOSS}

COLUMNS = 16  # one for each slot, and some that leave the state as it is

# Plain lists, because Python reads single items from them much faster than from arrays.
_AFTER, _DEALER_DRAWS, _TOTAL = AFTER.tolist(), DEALER_DRAWS.tolist(), TOTAL.tolist()


class _State(NamedTuple):
    takers: tuple[str, ...]  # who gets the next cards; the last one goes on as long as they like
    player: int = NO_CARDS
    dealer: int = NO_CARDS
    open_card: int = 0


@dataclass(frozen=True)
class Machine:
    after_card: Integers  # [state, slot]
    player_stopped: Integers  # [state] the state if the player may draw no more
    dealer_stopped: Integers  # [state] the state if the dealer cannot draw either


def build_machine(rules: Rules, hits_on: Flags) -> Machine:
    """Start before the deal, and try every card on every state that turns up."""
    referee = _Referee(rules, hits_on)
    slots = range(len(rules.full_deck()))
    rows, stops = [], []
    for state in referee.states:  # the list grows as new states turn up
        rows.append([referee.number(referee.give(state, slot)) for slot in slots])
        stopped = _dealers_turn(state) if state.takers == ("player",) else state
        stops.append((referee.number(stopped), referee.ending(state)))
    itself = np.arange(START + len(rows), dtype=np.int64)
    after_card = np.repeat(itself[:, np.newaxis], COLUMNS, axis=1)
    after_card[START:, : len(slots)] = rows
    player_stopped, dealer_stopped = itself.copy(), itself.copy()
    player_stopped[START:], dealer_stopped[START:] = np.transpose(stops)
    return Machine(after_card, player_stopped, dealer_stopped)


def _dealers_turn(state: _State) -> _State:
    return _State(("dealer",), state.player, state.dealer)


class _Referee:
    """Knows the order of play, and gives each state a number."""

    def __init__(self, rules: Rules, hits_on: Flags) -> None:
        self._rules = rules
        self._hits_on = hits_on.tolist()
        dealers_cards = ("hidden", "open") if rules.hides_a_card else ("open",)
        self.states = [_State(dealers_cards + ("player",) * OPENING_CARDS)]
        self._numbers = {self.states[0]: START}

    def give(self, state: _State, slot: int) -> _State:
        takers, player, dealer, open_card = state
        if takers[0] == "player":
            player = _AFTER[player][slot]
        else:
            dealer = _AFTER[dealer][slot]
        if takers[0] == "open":
            open_card = CARDS[slot]
        if takers == ("player",) and not self._hits_on[open_card][player]:
            return _dealers_turn(state._replace(player=player))
        return _State(takers[1:] or takers, player, dealer, open_card)

    def ending(self, state: _State) -> int:
        return _ENDINGS[self._rules.result(_TOTAL[state.player], _TOTAL[state.dealer])]

    def number(self, state: _State) -> int:
        if state not in self._numbers:
            if state.takers == ("dealer",) and not _DEALER_DRAWS[state.dealer]:
                self._numbers[state] = self.ending(state)
            else:
                self._numbers[state] = START + len(self.states)
                self.states.append(state)
        return self._numbers[state]
