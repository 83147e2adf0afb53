"""The solver for whole games, against known figures and a brute force."""

import numpy as np
import odds_brute_force as brute
import pytest

from blackjack import Rules
from blackjack.game.rules import RULE_NAMES, SWITCHES
from blackjack.odds import (
    costly_decisions,
    decision_map,
    exact_odds,
    situations,
)
from blackjack.odds.solver import dealer, decisions, exact
from blackjack.odds.solver.exact import game_trees
from blackjack.odds.solver.solve import solve, worth
from blackjack.odds.strategy import strategy_table
from blackjack.odds.tables import wins_and_losses

ENDLESS_ACES = Rules.named("aces", drawing="endless")


def copy_the_dealer(total, dealer_card, soft):
    return total < 17


def sutton_and_barto(total, dealer_card, soft):
    """The best policy for an endless deck, from Reinforcement Learning: An Introduction."""
    if soft:
        return total < (18 if dealer_card <= 8 else 19)
    return total < (13 if dealer_card <= 3 else 12 if dealer_card <= 6 else 17)


@pytest.mark.parametrize(
    ("name", "stand_on", "figures"),
    [
        ("part1", 17, (0.399399, 0.099087, 0.501514, -0.102114)),
        ("part1", None, (0.430569, 0.084598, 0.484834, -0.054265)),
        ("part2", 17, (0.399417, 0.099073, 0.501510, -0.102093)),
        ("part3", 17, (0.399417, 0.099073, 0.501510, -0.102093)),
        ("aces", 17, (0.407747, 0.105225, 0.487028, -0.079280)),
        ("table", 17, (0.408824, 0.182353, 0.408824, 0)),
        ("table", None, (0.419229, 0.170218, 0.410553, 0.008676)),
    ],
)
def test_known_figures(name, stand_on, figures):
    odds = exact_odds(name, stand_on=stand_on)
    assert (odds.win, odds.tie, odds.loss, odds.edge) == pytest.approx(figures, abs=5e-7)


@pytest.mark.parametrize(("stand_on", "edge"), [(17, -0.103464917), (None, -0.049196060)])
def test_48_shuffled_cards_match_eric_farmers_analyser(stand_on, edge):
    rules = Rules.named("part2", drawing="shuffled")
    assert exact_odds(rules, stand_on=stand_on).edge == pytest.approx(edge, abs=1e-9)


def test_best_play_with_endless_aces_is_sutton_and_bartos_policy():
    for situation, gain in decision_map(ENDLESS_ACES).items():
        assert (gain > 0) == sutton_and_barto(*situation), situation
    theirs = exact_odds(ENDLESS_ACES, strategy=sutton_and_barto)
    assert theirs.edge == pytest.approx(exact_odds(ENDLESS_ACES).edge, abs=1e-12)
    assert costly_decisions(ENDLESS_ACES, sutton_and_barto) == []


@pytest.mark.parametrize("drawing", SWITCHES["drawing"])
@pytest.mark.parametrize("name", ["part2", "aces", "table"])
@pytest.mark.slow
def test_a_dealers_king_matches_the_brute_force(name, drawing):
    # One open card and a timid player, because the brute force needs minutes for more.
    def timid(total, dealer_card, soft):
        return total < (13 if soft else 6) or total == 20

    rules = Rules.named(name, drawing=drawing)
    worlds = brute.deal(rules, rules.full_deck(), 13, [])
    expected = sum(
        brute.playing(rules, (first, second), after_two, lambda t, soft: timid(t, 13, soft))
        for first, after_one in brute.split_by_next_card(rules, worlds).items()
        for second, after_two in brute.split_by_next_card(rules, after_one).items()
    )
    brute.forget()
    solved = solve(game_trees(rules)[13], strategy_table(rules, timid)[13], dealt=2)
    assert worth(solved[0].result).item() == pytest.approx(
        expected / sum(worlds.values()), abs=1e-12
    )


def test_the_short_cut_for_a_shuffled_table_changes_no_decision(monkeypatch):
    def the_long_way(rules, *hands):
        return dealer._showdowns(rules, *hands, wins_and_losses(rules))

    gains = decision_map("table")
    monkeypatch.setattr(exact, "showdowns", the_long_way)
    trees = game_trees.__wrapped__(Rules.named("table"))
    for module in (exact, decisions):
        monkeypatch.setattr(module, "game_trees", lambda rules: trees)
    assert decision_map("table") == pytest.approx(gains, abs=1e-12)


@pytest.mark.parametrize("name", RULE_NAMES)
def test_no_threshold_beats_best_play(name):
    edges = [exact_odds(name, stand_on=total).edge for total in range(4, 23)]
    assert max(edges) < exact_odds(name).edge
    assert exact_odds(name, stand_on=22).win == 0


@pytest.mark.parametrize("running_out", SWITCHES["running_out"])
def test_a_full_deck_never_runs_out(running_out):
    rules = Rules.named("part3", running_out=running_out)
    assert exact_odds(rules).edge == pytest.approx(exact_odds("part3").edge, abs=1e-12)


def test_a_strategy_is_asked_once_about_each_situation_in_plain_types():
    asked = []
    exact_odds("table", strategy=lambda *situation: asked.append(situation) or False)
    assert asked == situations("table") == sorted(set(asked))
    assert {tuple(map(type, situation)) for situation in asked} == {(int, int, bool)}
    assert len(asked) == (len(range(4, 22)) + len(range(12, 22))) * 13
    assert len(situations("part1")) == len(range(4, 22)) * 12


def test_a_strategy_can_tell_a_jack_from_a_queen():
    def edge(cards):
        return exact_odds("table", strategy=lambda t, card, soft: t < 17 and card not in cards).edge

    assert edge([11]) < edge([])
    assert edge([11, 12]) - edge([]) == pytest.approx(2 * (edge([11]) - edge([])))


@pytest.mark.parametrize("kind", [bool, int, np.bool_])
def test_what_stands_for_true_and_false_is_accepted(kind):
    odds = exact_odds("aces", strategy=lambda total, card, soft: kind(total < 17))
    assert odds == exact_odds("aces", stand_on=17)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stand_on": 17, "strategy": copy_the_dealer}, "not both"),
        ({"stand_on": "17"}, "whole number"),
        ({"stand_on": True}, "whole number"),
        ({"stand_on": 23}, "from 0 to 22"),
        ({"stand_on": copy_the_dealer}, "goes in strategy="),
        ({"strategy": True}, "without brackets"),
        ({"strategy": lambda *_: None}, r"\(4, 2, False\) gave None.*return missing"),
        ({"strategy": lambda *_: "hit"}, "gave 'hit'.*True to hit"),
        ({"strategy": lambda *_: np.array([True, False])}, "True to hit"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        exact_odds("part1", **arguments)


def test_asking_about_aces_is_refused():
    with pytest.raises(ValueError, match="automatic aces"):
        exact_odds(Rules.named("aces", ace_value="ask"))


def test_a_strategys_own_error_says_where_it_happened():
    with pytest.raises(ZeroDivisionError) as caught:
        exact_odds("part1", strategy=lambda total, card, soft: 1 / (total - 9) > 0)
    assert "(9, 2, False)" in caught.value.__notes__[0]


@pytest.mark.parametrize("name", RULE_NAMES)
def test_the_decision_map_covers_every_situation(name):
    gains = decision_map(name)
    assert list(gains) == situations(name)
    assert all(gain > 0 for (total, _, _), gain in gains.items() if total <= 11)
    assert all(gain < 0 for (total, _, _), gain in gains.items() if total >= 19)


def test_costs_add_up_to_the_distance_from_best_play_on_an_endless_deck():
    costs = [decision.cost for decision in costly_decisions(ENDLESS_ACES, copy_the_dealer)]
    distance = exact_odds(ENDLESS_ACES).edge - exact_odds(ENDLESS_ACES, stand_on=17).edge
    assert sum(costs) == pytest.approx(distance, abs=1e-12)
    assert costs == pytest.approx(sorted(costs, reverse=True))


def test_one_wrong_decision_is_found_with_its_cost():
    def slip(*situation):
        return situation == (20, 12, False) or sutton_and_barto(*situation)

    worst = costly_decisions("aces", slip)[0]
    lost = (
        exact_odds("aces", strategy=sutton_and_barto).edge - exact_odds("aces", strategy=slip).edge
    )
    assert (worst.total, worst.dealer_card, worst.soft, worst.hits) == (20, 12, False, True)
    assert worst.cost == pytest.approx(lost, abs=1e-12)
