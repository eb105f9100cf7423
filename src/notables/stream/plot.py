"""The measures over the cut-offs, as in the paper's figures 2 and 3."""

from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.stream.scoring import AVERAGES, CUT_OFFS, LEVELS, RunScore

ENDINGS = (".svg", ".png", ".pdf")
_MEASURES = {"precision": "Precision", "recall": "Recall", "f": "F", "utility": "Scaled utility"}


def plot_scores(scores: Sequence[RunScore], out: Source, inputs: Iterable[Source] = ()) -> None:
    """A panel for each level and measure and a colour for each run, in the format of the file's ending."""
    if (ending := Path(out).suffix.lower()) not in ENDINGS:
        raise InputError(out, f"a plot's ending must be one of {', '.join(ENDINGS)}")
    from matplotlib.figure import Figure

    figure = Figure(figsize=(13, 6.5), layout="constrained")
    panels = figure.subplots(len(LEVELS), len(_MEASURES), sharex=True, sharey=True)
    for panel, (level, measure) in zip(panels.flat, product(LEVELS, _MEASURES), strict=True):
        for (colour, score), (average, line) in product(enumerate(scores), zip(AVERAGES, "-:", strict=True)):
            values = [getattr(point, measure) for point in getattr(score.levels[level], average)]
            panel.plot(CUT_OFFS, values, f"C{colour % 10}{line}")
        panel.set(title=f"{_MEASURES[measure]}, {level}", xlabel="Cut-off", ylim=(-0.02, 1.02))
        panel.label_outer()
        panel.grid(alpha=0.3)
    labels = [f"{score.name}, {average}".replace("$", r"\$") for score in scores for average in AVERAGES]
    figure.legend(panels[0, 0].lines, labels, loc="outside lower center", ncols=min(len(scores), 6), frameon=False)
    with files.whole_file(out, inputs) as draft:
        figure.savefig(draft, format=ending[1:])
