"""Names lines where they run, so that a chart needs no legend."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike, NDArray

from cardslap_analysis.charts import canvas, palette
from cardslap_analysis.statistics.histogram import Floats

_WIDTH = 21  # characters
_CHARACTER = (0.58, 1.2)  # its width and height, as shares of the font's size
_SAMPLES = 90  # along each line
_ANCHORS = np.linspace(0, _SAMPLES - 1, 24).astype(int)[1:]
_DIRECTIONS = np.array([way for way in itertools.product((-1, 0, 1), repeat=2) if any(way)])

# In points.
_BESIDE = 3  # the gap between a line and a label that needs no pointer
_GAPS = (_BESIDE, 12, 24, 40, 60, 85)
_APART = 8  # lines that are nearer could be taken for each other

# What each fault of a place costs, as so many points of a pointer's length.
_UNREADABLE, _ON_A_LINE, _UNCLEAR, _CROSSING, _FAR_FROM_THE_END = 2000, 120, 50, 12, 10


class Line(NamedTuple):
    name: str  # with none, labels only keep clear of it
    xs: ArrayLike
    ys: ArrayLike
    colour: str


def label_lines(ax: Axes, lines: Sequence[Line]) -> None:
    """Each name goes in the clearest place that is left, with a pointer if that is not right beside its line.

    The limits of the axes must be set already.
    """
    lines = [line for line in lines if np.size(line.xs)]
    size = np.multiply(ax.get_position().size, canvas.figure_of(ax).get_size_inches()) * 72
    corner, far_corner = np.transpose([ax.get_xlim(), ax.get_ylim()])
    scale = size / (far_corner - corner)
    paths = [_evenly((np.transpose([line.xs, line.ys]) - corner) * scale) for line in lines]
    taken = np.zeros((0, 2, 2))  # the labels so far: each a middle, and half a size
    pointers = np.zeros((0, 2))
    for index, line in enumerate(lines):
        if not line.name:
            continue
        label = ax.annotate(
            canvas.label(line.name, _WIDTH),
            (0, 0),
            (0, 0),
            textcoords="offset points",
            color=palette.readable(line.colour),
            path_effects=[withStroke(linewidth=2, foreground=palette.paper(), alpha=0.6)],
            arrowprops={"arrowstyle": "-", "color": line.colour, "linewidth": 0.6, "shrinkA": 0, "shrinkB": 0},
            annotation_clip=False,
            in_layout=False,
        )
        rows = label.get_text().splitlines()
        half = np.multiply([max(map(len, rows)), len(rows)], _CHARACTER) * float(label.get_fontsize()) / 2
        others = np.concatenate([pointers, *paths[:index], *paths[index + 1 :]])
        anchor, way, gap = _best_place(paths[index], others, half, taken, size)

        step = way / np.hypot(*way) * gap
        label.xy, label.xyann = tuple(anchor / scale + corner), tuple(step)
        label.set(ha=("center", "left", "right")[way[0]], va=("center", "bottom", "top")[way[1]])
        assert label.arrowprops and label.arrow_patch
        label.arrowprops["relpos"] = tuple((1 - way) / 2)
        label.arrow_patch.set_visible(gap > _BESIDE)
        taken = np.concatenate([taken, [[anchor + step + way * half, half]]])
        pointers = np.concatenate([pointers, np.linspace(anchor, anchor + step, gap // _BESIDE)])


def _evenly(points: Floats) -> Floats:
    lengths = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    along = np.linspace(0, lengths[-1], _SAMPLES)
    return np.transpose([np.interp(along, lengths, coordinate) for coordinate in points.T])


def _best_place(own: Floats, others: Floats, half: Floats, taken: Floats, size: Floats) -> tuple[Floats, Floats, int]:
    """The point of its line that a label belongs to, and in which direction it stands from there, and how far."""
    at, way, gaps = np.array(list(itertools.product(_ANCHORS, range(len(_DIRECTIONS)), _GAPS))).T
    anchors, ways = own[at], _DIRECTIONS[way]
    tips = anchors + ways / np.hypot(*ways.T)[:, np.newaxis] * gaps[:, np.newaxis]
    middles = tips + ways * half

    costs = gaps + _FAR_FROM_THE_END * (1 - at / _SAMPLES)
    costs += _UNREADABLE * ((middles < half) | (middles > size - half)).any(axis=1)
    costs += _UNREADABLE * _within(middles, taken[:, 0], half + taken[:, 1] + (4, 1)).any(axis=1)
    covered = _within(middles, np.concatenate([own, others]), half + 1).sum(axis=1)
    costs += _ON_A_LINE * (covered > 0) + 4 * covered
    if len(others):
        nearest = np.hypot(*(own[:, np.newaxis] - others).T).min(axis=0)
        costs += _UNCLEAR * (1 - nearest[at] / _APART).clip(0)
        costs += _UNCLEAR * ((gaps == _BESIDE) & _within(middles, others, half + _APART).any(axis=1))
    for share in (0.3, 0.55, 0.8, 1):
        along = anchors + share * (tips - anchors)
        costs += _CROSSING * _within(along, others, np.full(2, _BESIDE)).any(axis=1)
        costs += _UNREADABLE * _within(along, taken[:, 0], taken[:, 1] + 1).any(axis=1)
    best = int(costs.argmin())
    return anchors[best], ways[best], int(gaps[best])


def _within(these: Floats, those: Floats, reach: Floats) -> NDArray[np.bool_]:
    """For each of these points and each of those, whether they are nearer than `reach` both across and up."""
    across, up = (np.abs(these[:, [axis]] - those[:, axis]) < reach[..., axis] for axis in (0, 1))
    return across & up
