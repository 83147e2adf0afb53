"""One look for every chart. The colours are from Okabe and Ito's colour-blind safe palette.

Here and in the charts, matplotlib is imported inside the functions. It takes seconds to load, and
a sheet's first cell imports charts long before one is drawn.
"""

from __future__ import annotations

import base64
import io
import sys
import textwrap
from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import TYPE_CHECKING, ParamSpec

from blackjack.markup import tag
from blackjack.views import fonts
from blackjack.words import ENGLISH, format_number, language, speaking

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

BLUE, ORANGE, RED, GREY, PALE = "#0072B2", "#E69F00", "#D55E00", "#555555", "#E4E4E4"
Arguments = ParamSpec("Arguments")


def chart(plot: Callable[Arguments, Axes]) -> Callable[Arguments, Axes]:
    """Gives the chart's words a font. A notebook shows its finding as text, above the picture."""

    @wraps(plot)
    def plot_legibly(*arguments: Arguments.args, **options: Arguments.kwargs) -> Axes:
        with speaking(_chart_language()):
            ax = plot(*arguments, **options)
        _use_chinese_font(ax.figure)
        if options.get("ax") is None and "IPython" in sys.modules:
            _show_finding(ax)
        return ax

    return plot_legibly


def _show_finding(ax: Axes) -> None:
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if get_ipython():
        finding = str(ax.get_label())
        display({"text/plain": finding, "text/html": str(tag("p", finding))}, raw=True)


def as_png(draw: Callable[[Figure], None]) -> tuple[str, str]:
    """What `draw` paints, in base 64, and its findings. No figure is left for the notebook."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.8), layout="constrained", facecolor="white")
    with speaking(_chart_language()):
        draw(figure)
    _use_chinese_font(figure)
    figure.savefig(picture := io.BytesIO(), format="png", dpi=120)
    findings = " ".join(str(ax.get_label()) for ax in figure.axes)
    return base64.b64encode(picture.getvalue()).decode("ascii"), findings


def _chart_language() -> str:
    """With no Chinese font at all, English words are better than empty boxes."""
    return ENGLISH if language() == "zh" and not fonts.chinese_font() else language()


def _use_chinese_font(figure: Artist) -> None:
    from matplotlib.text import Text

    for text in figure.findobj(Text):
        if fonts.has_chinese(text.get_text()) and (family := _chinese_family()):
            # These fonts have one weight, and asking for bold would print a warning.
            text.set(fontfamily=["DejaVu Sans", family], fontweight="normal")


@cache
def _chinese_family() -> str | None:
    from matplotlib import font_manager

    if not (path := fonts.chinese_font()):
        return None
    font_manager.fontManager.addfont(path)
    return font_manager.get_font(str(path)).family_name


def start_chart(
    ax: Axes | None, title: str, across: str, up: str, finding: str, height: float = 3.4
) -> Axes:
    """`finding` is what the chart shows, for those who cannot see it. It is the axes' label."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(8, height), layout="constrained", facecolor="white").subplots()
    ax.set_title(title, loc="left", fontweight="bold", fontsize=12)
    ax.set_xlabel(across)
    ax.set_ylabel(up)
    ax.set_label(finding)
    ax.yaxis.set_major_formatter(tick_labels("zg"))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=PALE)
    ax.set_axisbelow(True)
    # The notebook shows the figure by itself. This keeps it from printing "<Axes: ...>" too.
    ax._ipython_display_ = _show_nothing  # type: ignore[attr-defined]
    return ax


def tick_labels(form: str) -> Callable[[float, float], str]:
    """Ticks are drawn later, when another language may be spoken."""
    code = language()

    def label(number: float, position: float) -> str:
        with speaking(code):
            return format_number(round(number, 9), form).replace("-", "−")

    return label


def add_legend(ax: Axes, keys: Sequence[Artist] | None = None) -> None:
    """Under the chart, where it can cover nothing."""
    from matplotlib.transforms import ScaledTranslation

    below = ax.transAxes + ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans)  # inches
    ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below,
              ncols=3, frameon=False)  # fmt: skip


def add_note(ax: Axes, note: str) -> None:
    ax.set_label(f"{note} {ax.get_label()}")
    lines = [
        textwrap.fill(line, 45 if fonts.has_chinese(line) else 70) for line in note.splitlines()
    ]
    frame = {"facecolor": "white", "edgecolor": RED, "boxstyle": "round"}
    ax.text(0.5, 0.5, "\n".join(lines), transform=ax.transAxes, ha="center", va="center",
            bbox=frame, multialignment="left", parse_math=False, fontsize=9)  # fmt: skip


def _show_nothing() -> None:
    pass
