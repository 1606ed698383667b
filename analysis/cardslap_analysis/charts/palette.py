"""The colours of the chart that is being drawn: ours, or those of a user's axes."""

import contextlib
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.typing import ColorType

_DARK, _LIGHT = "#222222", "#ffffff"
_MID_BRIGHTNESS = 0.49
_LEAST_CONTRAST = 0.4  # in brightness, between ink and paper
_TEXT_CONTRAST = 0.5
_MOST_COLOURS = 16

# Okabe and Ito's colour-blind-safe set, then Paul Tol's. No eye tells sixteen apart, so charts name players too.
_PLAYERS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933",
    "#882255", "#44aa99", "#aa4499", "#ddcc77", "#117733", "#cc6677", "#6699cc", "#663333",
)  # fmt: skip
_SCENARIOS = ("#3d5a73", *_PLAYERS[5:])  # not the first players', so that a scenario is not taken for a person


class _Palette(NamedTuple):
    ink: str = _DARK
    paper: str = _LIGHT
    players: Sequence[str] = _PLAYERS
    scenarios: Sequence[str] = _SCENARIOS


_OURS = _Palette()
_in_use = ContextVar("palette", default=_OURS)


def ink() -> str:
    """For text and marks inside the axes."""
    return _in_use.get().ink


def paper() -> str:
    return _in_use.get().paper


def grey() -> str:
    return tint(ink(), 0.62)


def pale() -> str:
    return tint(ink(), 0.18)


def accent() -> str:
    """For a chart of one thing."""
    return scenario(0)


def player(seat: int) -> str:
    return _cycled(_in_use.get().players, seat)


def scenario(index: int) -> str:
    return _cycled(_in_use.get().scenarios, index)


def tint(colour: ColorType, strength: float) -> str:
    """From the paper at 0 to the colour at 1."""
    red, green, blue = strength * np.array(to_rgb(colour)) + (1 - strength) * np.array(to_rgb(paper()))
    return to_hex((red, green, blue))


def readable(colour: ColorType) -> str:
    """For the name of a line: its colour, moved towards the ink if it is too faint for text."""
    contrast = abs(_brightness(colour) - _brightness(paper()))
    share_of_ink = max(1 - contrast / _TEXT_CONTRAST, 0)
    red, green, blue = share_of_ink * np.array(to_rgb(ink())) + (1 - share_of_ink) * np.array(to_rgb(colour))
    return to_hex((red, green, blue))


def text_on(colour: ColorType) -> str:
    return _DARK if _brightness(colour) > _MID_BRIGHTNESS else _LIGHT


def _cycled(colours: Sequence[str], index: int) -> str:
    """Each time round a short cycle is fainter, so that no two share a colour."""
    turn, place = divmod(index, len(colours))
    return tint(colours[place], 1 / (1 + 0.6 * turn))


def _brightness(colour: ColorType) -> float:
    return float(np.dot(to_rgb(colour), (0.3, 0.6, 0.1)))


@contextlib.contextmanager
def taken_from(ax: Axes) -> Iterator[None]:
    """Goes by the axes, since the style in which a user made them may no longer be in force."""
    labels = to_hex(ax.xaxis.label.get_color())
    backgrounds = [ax.get_facecolor(), ax.figure.get_facecolor(), text_on(labels)]
    background = to_hex(next(colour for colour in backgrounds if to_rgba(colour)[3]))
    stands_out = abs(_brightness(labels) - _brightness(background)) >= _LEAST_CONTRAST
    cycle = _colour_cycle(ax)
    theirs = _Palette(labels if stands_out else text_on(background), background, cycle, cycle)
    # For what a chart adds: texts, a legend, panels and a colour bar.
    settings: dict[Any, Any] = {
        "text.color": theirs.ink,
        "axes.facecolor": ax.get_facecolor(),
        "axes.edgecolor": ax.spines["bottom"].get_edgecolor(),
    }
    settings |= dict.fromkeys(
        ["axes.labelcolor", "axes.titlecolor", "legend.labelcolor", "xtick.color", "ytick.color"], labels
    )
    before = _in_use.set(theirs)
    try:
        with matplotlib.rc_context(settings):
            yield
    finally:
        _in_use.reset(before)


def _colour_cycle(ax: Axes) -> list[str]:
    """matplotlib tells it only by drawing. This leaves it one colour on, as any other plot would."""
    colours: list[str] = []
    while len(colours) < _MOST_COLOURS:
        (line,) = ax.plot([], [], scalex=False, scaley=False)
        line.remove()
        colour = to_hex(line.get_color())
        if colour in colours[:1]:
            break
        colours.append(colour)
    return colours
