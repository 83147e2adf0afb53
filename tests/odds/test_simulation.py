"""The simulator, against the solver and the engine. Every run is seeded."""

import tracemalloc
from collections import Counter
from itertools import islice, product
from math import sqrt

import numpy as np
import pytest

from blackjack import Rules
from blackjack.game.events import Drawn, NewDeck
from blackjack.game.game import Game
from blackjack.game.rules import RULE_NAMES, SWITCHES
from blackjack.odds import exact_odds, running_estimates, simulate
from blackjack.odds.simulator import simulation
from blackjack.odds.simulator.kept_deck import ordered_decks, play_decks
from blackjack.odds.simulator.machine import LOSS, START, TIE, VOID, WIN, build_machine
from blackjack.odds.strategy import strategy_table

ALL_RULES = [Rules.named(n, drawing=d) for n, d in product(RULE_NAMES, SWITCHES["drawing"])]
KEPT_RULES = [
    Rules.named(name, drawing=drawing, running_out=running_out)
    for name, drawing, running_out in product(
        ("part3", "aces"), ("regenerate", "shuffled"), SWITCHES["running_out"]
    )
]


def label(rules):
    return f"{rules.name}-{rules.drawing}-{rules.running_out}"


def picky(total, dealer_card, soft):
    """Uses all three arguments, tells a Queen from a King, and sometimes hits on 21."""
    if dealer_card == 12:
        return total != 19
    return total < (19 if soft else 13 if dealer_card < 7 else 17)


def engine_ending(game):
    if "new_round" not in game.moves():
        game.new_deck()
    game.new_round()
    while game.round.turn is not None:
        hand = game.round.hand
        if not hand.is_bust and picky(hand.total, game.round.dealer.ranks[0], hand.soft):
            game.hit()
        else:
            game.stand()
    if game.round.is_void:
        return VOID
    return {"player": WIN, "tie": TIE, "dealer": LOSS}[game.round.results[0].winner]


def assert_shares_agree(shares, odds, rounds):
    for share, chance in zip(shares, (odds.win, odds.tie, odds.loss), strict=True):
        assert abs(share - chance) < 4 * sqrt(chance * (1 - chance) / rounds)


@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_the_simulator_and_the_engine_agree_with_the_solver(rules):
    odds = exact_odds(rules, strategy=picky)
    result = simulate(rules, 500_000, strategy=picky, seed=1)
    assert_shares_agree((result.win, result.tie, result.loss), odds, result.rounds)
    endings = Counter(engine_ending(Game(rules, seed=seed)) for seed in range(300))
    assert_shares_agree([endings[each] / 300 for each in (WIN, TIE, LOSS)], odds, 300)


@pytest.mark.parametrize("name", RULE_NAMES)
def test_the_same_cards_end_a_round_as_in_the_engine(name):
    rules, random = Rules.named(name), np.random.default_rng(2)
    machine = build_machine(rules, strategy_table(rules, picky))
    for slots in ordered_decks(rules, random, np.empty((200, 4, len(rules.full_deck())))):
        state = START
        for slot in slots:
            state = machine.after_card[state, slot]
        assert state == engine_ending(Game(rules, first_cards=(slots[:24] + 2).tolist()))


@pytest.mark.parametrize("rules", KEPT_RULES, ids=label)
def test_a_kept_deck_gives_the_engines_game_round_for_round(rules):
    game = Game(rules, seed=3)
    expected = [engine_ending(game) for _ in range(400)]
    decks = [[]]
    for event in game.events:
        if isinstance(event, NewDeck):
            decks.append([])
        elif isinstance(event, Drawn):
            decks[-1].append(event.card.rank - 2)
    size = sum(rules.full_deck())
    # The last deck is unfinished, and keeping one back leaves a few cards of others unplayed.
    decks = np.array([deck + [0] * (size - len(deck)) for deck in decks[:-1]], dtype=np.int8)
    machine = build_machine(rules, strategy_table(rules, picky))
    first, state = play_decks(rules, machine, decks[:20], START)
    second, _ = play_decks(rules, machine, decks[20:], state)
    endings = [*first, *second]
    assert len(endings) > 380
    assert endings == expected[: len(endings)]


@pytest.mark.parametrize(("drawing", "chance"), [("regenerate", 1 / 12), ("shuffled", 3 / 47)])
def test_ordered_decks_follow_the_way_of_drawing(drawing, chance):
    rules = Rules.named("part3", drawing=drawing)
    decks = ordered_decks(rules, np.random.default_rng(4), np.empty((40_000, 4, 12)))
    assert (np.sort(decks) == np.repeat(range(12), 4)).all()
    assert np.mean(decks[:, 0] == decks[:, 1]) == pytest.approx(chance, abs=0.005)


def test_the_margin_covers_the_exact_edge_19_times_in_20():
    edge = exact_odds("part1", stand_on=17).edge
    rules, covered = Rules.named("part1"), 0
    batches = simulation._batches(rules, 17, None, 5, keep_deck=False)
    for _ in range(400):
        [result] = simulation._run(batches, [2000], keep_deck=False)
        covered += abs(result.edge - edge) <= result.margin
    assert 0.92 <= covered / 400 <= 0.98


@pytest.mark.parametrize("running_out", SWITCHES["running_out"])
def test_the_margin_on_a_kept_deck_fits_the_spread_between_runs(running_out):
    rules = Rules.named("part3", running_out=running_out)
    batches = simulation._batches(rules, 17, None, 6, keep_deck=True)
    runs = [
        simulation._run(iter([part]), [4000], keep_deck=True)[0]
        for batch in islice(batches, 25)
        for part in np.array_split(batch, 12)
    ]
    edge = np.mean([run.edge for run in runs])
    assert 0.92 <= np.mean([abs(run.edge - edge) <= run.margin for run in runs]) <= 0.99


def test_a_few_equal_results_claim_no_certainty():
    result = simulate("part1", 5, stand_on=22, seed=1)
    assert result.loss == 1
    assert result.margin > 0.3


def test_void_rounds_are_counted_apart():
    result = simulate("part2", 100_000, seed=1, keep_deck=True)
    assert result.rounds == 100_000
    assert 48 / 7 < (result.rounds + result.void_rounds) / result.void_rounds < 48 / 5 + 1
    assert result.win + result.tie + result.loss == pytest.approx(1)
    assert simulate("part3", 1000, seed=1, keep_deck=True).void_rounds == 0


def test_a_seed_repeats_a_run():
    assert simulate("aces", 5000, seed=7) == simulate("aces", 5000, seed=7)
    assert simulate("aces", 5000, seed=7) != simulate("aces", 5000, seed=8)


def test_a_strategy_wins_over_the_default_threshold():
    by_function = simulate("aces", 5000, strategy=lambda total, card, soft: total < 12, seed=1)
    assert by_function == simulate("aces", 5000, stand_on=12, seed=1)


def test_running_estimates_are_one_run():
    estimates = running_estimates("part2", 100_000, seed=1)
    counts = [each.rounds for each in estimates]
    assert (counts[0], counts[-1], len(counts)) == (10, 100_000, 60)
    assert counts == sorted(set(counts))
    for each in estimates[::20] + estimates[-1:]:
        assert each == simulate("part2", each.rounds, seed=1)
    assert [each.rounds for each in running_estimates("part1", 3)] == [3]


@pytest.mark.parametrize("keep_deck", [False, True])
def test_memory_does_not_grow_with_the_rounds(keep_deck):
    def peak(rounds):
        tracemalloc.start()
        try:
            simulate("part2", rounds, seed=1, keep_deck=keep_deck)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2_000_000) < peak(200_000) + 500_000


def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(simulation, "QUIET_SECONDS", 10**6)
    simulate("part1", 100_000)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(simulation, "QUIET_SECONDS", 0)
    simulate("part1", 100_000)
    out, err = capsys.readouterr()
    assert out.count("\r") > 1
    assert out.endswith("\rRounds played: 100,000 of 100,000 (100%)\n")
    assert err == ""


def test_an_interrupt_gives_the_result_so_far(capsys, monkeypatch):
    def interrupt(self, more):
        self.n += more
        if self.n > 40_000:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(simulation._Progress, "update", interrupt)
        result = simulate("part1", 10**12, seed=1)
    assert result.interrupted
    assert "interrupted=True" in repr(result)
    assert f"Interrupted. Rounds in the result: {result.rounds:,}" in capsys.readouterr().out
    assert result.edge == simulate("part1", result.rounds, seed=1).edge


@pytest.mark.parametrize(
    ("rules", "rounds", "options", "message"),
    [
        ("part1", 0, {}, "not a number of rounds"),
        ("part1", 1e6, {}, "1_000_000"),
        ("part1", 10, {"seed": "x"}, "seed"),
        ("part1", 10, {"stand_on": None}, "total to stop at"),
        ("part1", 10, {"keep_deck": True}, "endless deck"),
        ("table", 10, {"keep_deck": True}, "shuffled anew"),
        ("part2", 10, {"keep_deck": "yes"}, "True or False"),
        (Rules.named("aces", ace_value="ask"), 10, {}, "automatic aces"),
    ],
)
def test_bad_input_is_explained(rules, rounds, options, message):
    with pytest.raises(ValueError, match=message):
        simulate(rules, rounds, **options)
