"""One look for every chart. The colours are from Okabe and Ito's colour-blind safe palette."""

from collections.abc import Sequence

from matplotlib import pyplot
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

BLUE, ORANGE, RED, GREY, PALE = "#0072B2", "#E69F00", "#D55E00", "#555555", "#E4E4E4"


def start_chart(ax: Axes | None, title: str, across: str, up: str, height: float = 3.4) -> Axes:
    if ax is None:
        _, ax = pyplot.subplots(figsize=(8, height), layout="constrained", facecolor="white")
    ax.set_title(title, loc="left", fontweight="bold", fontsize=12)
    ax.set_xlabel(across)
    ax.set_ylabel(up)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=PALE)
    ax.set_axisbelow(True)
    # The notebook shows the figure by itself. This keeps it from printing "<Axes: ...>" too.
    ax._ipython_display_ = _show_nothing  # type: ignore[attr-defined]
    return ax


def add_legend(ax: Axes, keys: Sequence[Artist] | None = None) -> None:
    """Under the chart, where it can cover nothing."""
    below = ax.transAxes + ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans)  # inches
    ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below,
              ncols=3, frameon=False)  # fmt: skip


def add_note(ax: Axes, text: str) -> None:
    frame = {"facecolor": "white", "edgecolor": RED, "boxstyle": "round"}
    ax.text(0.5, 0.5, text, transform=ax.transAxes, ha="center", va="center", bbox=frame,
            multialignment="left", parse_math=False, fontsize=9)  # fmt: skip


def _show_nothing() -> None:
    pass
