import io

import pytest
from matplotlib import pyplot
from students import sheet_with

import blackjack
from blackjack import play_panel
from blackjack.game.game import Game
from blackjack.game.rules import RULE_NAMES
from blackjack.views import chart_style, fonts
from blackjack.words import catalogue, speaking

DECK_CHARTS = [
    blackjack.plot_cards_left,
    blackjack.plot_cards_over_time,
    blackjack.plot_cards_seen,
    blackjack.plot_deck_map,
    blackjack.plot_generations,
]


@pytest.fixture(autouse=True)
def close_figures():
    pyplot.close("all")  # another file's test may have left one
    yield
    pyplot.close("all")


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


@pytest.mark.parametrize("rules", RULE_NAMES)
@pytest.mark.parametrize("plot", DECK_CHARTS)
def test_a_deck_chart_takes_rules_or_a_game_and_draws_on_given_axes(plot, rules):
    figure, axes = pyplot.subplots(2)
    for source, ax in zip([rules, play_panel(rules).game], axes, strict=True):
        assert plot(source, ax=ax) is ax
        assert ax.get_title("left") and ax.get_xlabel() and ax.get_ylabel()
    assert pyplot.get_fignums() == [figure.number]


def test_the_bars_are_the_games_deck_without_the_hidden_card():
    game = play_panel("table", first_cards=[14, 2, 2, 3]).game
    assert heights(blackjack.plot_cards_left(game)) == [2, 3] + [4] * 11
    assert heights(blackjack.plot_cards_seen(game)) == [2, 1] + [0] * 11


def test_expected_generations_go_from_1_to_12():
    ax = blackjack.plot_generations("part2", seed=1)
    expected = ax.lines[0].get_ydata()
    assert (expected[0], expected[47]) == (1, 12) and min(heights(ax)) == 1


def test_new_decks_are_marked():
    marks = blackjack.plot_cards_over_time("part3", seed=1).lines[1]
    assert list(marks.get_xdata()) == [48, 96]


def test_their_draw_card_is_charted_and_its_endless_loop_explained():
    def using(body):
        return [sheet_with("draw_card", f"def draw_card(deck):\n {body}")["draw_card"]]

    assert heights(blackjack.plot_cards_left(using=using("return 5"))) == [4] * 12
    ax = blackjack.plot_deck_map(using=using("while True: pass"))
    assert "never finished" in ax.texts[0].get_text().replace("\n", " ")


def test_a_seed_holds_for_their_random_function_too():
    source = "import random\ndef random_card():\n return random.randint(2, 14)"
    using = [sheet_with("random_card", source)["random_card"]]
    first, again, other = (
        heights(blackjack.plot_cards_seen("part1", seed=seed, rounds=20, using=using))
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_odds_charts_show_the_exact_figures():
    edge = blackjack.plot_edge("part1").lines[0]
    assert dict(zip(*edge.get_data(), strict=True))[17] == pytest.approx(-10.2114, abs=1e-4)
    simulated, exact = blackjack.plot_simulation("aces", 200_000, seed=1).lines
    assert simulated.get_ydata()[-1] == pytest.approx(exact.get_ydata()[0], abs=1)
    against_seven = blackjack.plot_strategy_map("aces").images[0].get_array()[5]
    assert list(against_seven[:18]) == [total < 17 for total in range(4, 22)]


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="panel.game"):
        blackjack.plot_deck_map(5)
    with pytest.raises(ValueError, match="played already"):
        blackjack.plot_deck_map(play_panel().game, seed=1)


def long_game(rules):
    game = Game(rules, seed=1)
    for _ in range(200):
        game.new_round()
        game.stand()
    return game


def test_a_chart_of_a_long_game_shows_its_end_and_says_so():
    game = long_game("part3")
    draws = game.cards_seen().total()
    for plot in (blackjack.plot_generations, blackjack.plot_deck_map):
        ax = plot(game)
        assert f"the last 500 of {draws}" in ax.get_xlabel() and not ax.patches
        assert draws - 550 < ax.get_xlim()[0] < draws < ax.get_xlim()[1]
    left, new_decks = blackjack.plot_cards_over_time(game).lines
    assert tuple(left.get_xydata()[-1]) == (draws, sum(game.deck))
    assert list(new_decks.get_xdata()) == [n for n in range(draws - 500, draws) if n % 48 == 0]


def test_the_bars_count_the_whole_of_a_long_game():
    game = long_game("part1")
    ranks = [event.card.rank for event in game.events if hasattr(event, "card")]
    seen = [ranks.count(card) for card in range(2, 14)]
    assert heights(blackjack.plot_cards_seen(game)) == seen
    assert heights(blackjack.plot_cards_left(game)) == [4 - count for count in seen]


@pytest.fixture
def in_chinese(monkeypatch):
    """Chinese, in which every chart's word is 剩余的牌, whatever has been translated so far."""
    monkeypatch.setattr(catalogue("zh"), "gettext", lambda message: "剩余的牌")
    chart_style._chinese_family.cache_clear()
    with speaking("zh"):
        yield
    chart_style._chinese_family.cache_clear()


@pytest.mark.filterwarnings("error")  # matplotlib warns of each character that it cannot draw
@pytest.mark.parametrize(
    "source", ["system", "extra", pytest.param("site", marks=pytest.mark.slow)]
)
def test_a_chinese_chart_has_no_empty_boxes(in_chinese, monkeypatch, tmp_path, caplog, source):
    font = fonts._system_font() if source == "system" else fonts._font_of_the_extra()
    if not font:
        pytest.skip(f"no Chinese font for the case '{source}'")
    if source == "site":
        (font := tmp_path / "zh.otf").write_bytes(fonts.small_chinese_font())
        assert font.stat().st_size < 1_200_000
    monkeypatch.setattr(fonts, "chinese_font", lambda: font)
    ax = blackjack.plot_deck_map("part2", seed=1)
    ax.figure.savefig(io.BytesIO())
    assert ax.get_title("left") == "剩余的牌" and not caplog.records


def test_with_no_chinese_font_a_chart_is_in_english(in_chinese, monkeypatch):
    monkeypatch.setattr(fonts, "chinese_font", lambda: None)
    assert blackjack.plot_cards_left([4] * 12).get_title("left") == "Cards left of each rank"


def test_a_chart_has_its_finding_as_text():
    left = blackjack.plot_cards_left([4] * 9 + [0, 4, 3]).get_label()
    assert left.endswith("Ranks 2, 3, 4, 5, 6, 7, 8, 9, 10, Q: 4 each. Rank K: 3. Rank J: 0.")
    edge = blackjack.plot_edge("part1")
    totals, edges = edge.lines[0].get_data()
    assert f"stand on is {totals[list(edges).index(max(edges))]}:" in edge.get_label()
    assert all(chart("part2", seed=1).get_label() for chart in DECK_CHARTS)


def test_a_czech_chart_names_its_rules_and_writes_its_numbers_in_czech():
    with speaking("cs"):
        ax = blackjack.plot_edge("part1")
    assert "Část 1" in ax.get_title("left")
    assert ax.yaxis.get_major_formatter()(-2.5, 0) == "−2,5"
