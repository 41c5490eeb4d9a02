"""The plot of fixed against harmed."""

from pathlib import Path
from textwrap import fill

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from ..scoring import Score


def draw(scores: dict[str, Score], product: str, path: Path) -> None:
    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, score in scores.items():
        place = 100 * score.harm_rate, 100 * score.fixed_rate
        colour = "#c0392b" if name == product else "#34495e"
        axes.scatter(*place, s=28, color=colour, clip_on=False)
        # The product's label goes above its point and the others' below, so that close rivals stay readable.
        offset = 5, (5 if name == product else -4)
        axes.annotate(fill(name, 12), place, offset, textcoords="offset points", va="center", color=colour, fontsize=9)
    # Harm spans orders of magnitude, and includes zero.
    axes.set_xscale("symlog", linthresh=1, linscale=0.5)
    axes.set_xticks([0, 1, 2, 5, 10, 20, 50, 100])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.set(xlim=(0, 100), ylim=(-5, 105), xlabel="Clean lines harmed (%)", ylabel="Noisy lines fixed (%)")
    axes.set_title("chat-dev: top left is best", fontsize=10)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
