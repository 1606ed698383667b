"""What every chart shares: the look, and text that stays text."""

import contextlib
import functools
import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from cardslap_analysis.charts import palette
from cardslap_analysis.text import CREATOR, shown

# Solid, and then ever rarer patterns of dashes and gaps.
LINE_STYLES: tuple[Any, ...] = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)), (0, (1, 3)), (0, (3, 4)))

# Narrow, so that the 10 pt of all text is 11 px or more on a phone. A title and a legend add to the height.
WIDTH_INCHES = 4.4
HEIGHT_INCHES = 2.7
_PRINT_DPI = 375  # 1,650 px across
_SCREEN_DPI = 120
_LINE_POINTS = 14.5
_POINTS_PER_INCH = 72

# In characters.
X_LABEL_WIDTH = 34
PLAYER_KEY_WIDTH = 16
_Y_LABEL_WIDTH = 28
_TITLE_WIDTH = 42
_LEGEND_WIDTH = 46
_SWATCH_WIDTH = 7
_LONGEST_WHOLE_WORD = 26
_CHARACTERS_PER_INCH = 11

_MOST_TITLE_LINES = 9
ABOVE_THE_AXES = "above"  # the `gid` of a text that a title must clear

_SETTINGS: dict[Any, Any] = {
    **{key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"},
    "axes.titley": 1,  # or each drawing measures the axes to place a title
    "savefig.dpi": _PRINT_DPI,
    "svg.hashsalt": CREATOR,
    **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], palette.grey()),
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], palette.ink()),
}


def player_dashes(seat: int) -> Any:
    """Each four players have a line style, since colours alone do not tell many lines apart."""
    return LINE_STYLES[seat // 4]


def panels(ax: Axes, count: int, across: int = 2) -> list[Axes]:
    """Several small axes, in the place of one."""
    ax.set_axis_off()
    rows = math.ceil(count / across)
    place = ax.get_subplotspec()
    if place is not None:
        grid = place.subgridspec(rows, across)
        return [ax.figure.add_subplot(grid[index]) for index in range(count)]
    # A user's axes that is in no grid is divided by hand, with gaps for the labels.
    insets = []
    for index in range(count):
        row, column = divmod(index, across)
        insets.append(ax.inset_axes((column * 0.55, 1 - (row + 1) / rows, 1 / across - 0.08, 0.7 / rows)))
    return insets


def _own_settings() -> contextlib.AbstractContextManager[None]:
    """matplotlib's defaults, whatever a matplotlibrc or a notebook has set."""
    # `finish` warns once; matplotlib would for every glyph and every drawing. The filter is for this module's
    # calls alone, and it stays, since `catch_warnings` is not safe among threads.
    warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not", module=__name__)
    # Only those that differ, since checking all 300 is slow.
    return matplotlib.rc_context({key: value for key, value in _SETTINGS.items() if matplotlib.rcParams[key] != value})


class _OwnFigure(Figure):
    """Saves to the same bytes every time."""

    def savefig(self, fname: Any, **options: Any) -> None:
        metadata: dict[str, str | None] = {"Creator": CREATOR}
        if options.get("format") == "svg":
            metadata["Date"] = None
        if options.get("format") in ("png", "svg", "pdf"):
            options = {"metadata": metadata} | options
        with _own_settings():
            super().savefig(fname, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """A notebook shows other figures only once pyplot has drawn one. It is sharp on a dense screen too."""
        self.savefig(picture := io.BytesIO(), format="png", dpi=2 * _SCREEN_DPI)
        return picture.getvalue(), {"width": round(self.get_figwidth() * _SCREEN_DPI)}


@contextlib.contextmanager
def drawing(ax: Axes | None, height: float = HEIGHT_INCHES) -> Iterator[Axes]:
    """A user's axes in their style, or a new one in ours. Draw and `finish` inside it."""
    if ax is not None:
        with palette.taken_from(ax):
            yield ax
        return
    with _own_settings():
        yield _OwnFigure(figsize=(WIDTH_INCHES, height), layout="constrained").add_subplot()


def figure_of(ax: Axes) -> Figure:
    return ax.figure.figure  # through any subfigure


def style(ax: Axes, xlabel: str, ylabel: str = "", grid: str = "y") -> None:
    ax.set_xlabel("\n".join(label(line, X_LABEL_WIDTH, 4) for line in xlabel.splitlines()))
    ax.set_ylabel(label(ylabel.replace("\n", " "), _Y_LABEL_WIDTH, 3))
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    axis = ax.xaxis if grid == "x" else ax.yaxis
    if grid and not axis.get_tick_params().get("gridOn"):  # a user's own grid stays as it is
        axis.grid(color=palette.tint(palette.ink(), 0.09))


def label(text: object, width: int = 24, lines: int = 2) -> str:
    """A user's text, folded to fit beside an axis. A long word widens it, and is split only if no chart has room."""
    text = shown(text)
    longest_word = max(map(len, text.split()), default=0)
    width = max(width, min(longest_word, _LONGEST_WHOLE_WORD))
    return textwrap.fill(text, width, max_lines=lines, placeholder="…", break_on_hyphens=longest_word > width)


def legend(
    ax: Axes, handles: Sequence[Artist], names: Sequence[str], width: int = _LEGEND_WIDTH - _SWATCH_WIDTH
) -> None:
    """Above the axes, where no line can cross it."""
    names = [label(name, width, 3) for name in names]
    columns = _columns(names)
    # matplotlib fills a column at a time, and people read a row at a time.
    order = sorted(range(len(names)), key=lambda place: place % columns)
    # Names go in afterwards, since matplotlib hides a label that starts with an underscore.
    box = ax.legend(
        [handles[place] for place in order],
        ["."] * len(names),
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=columns,
        frameon=False,
        borderaxespad=0,
        labelspacing=0.3,
        columnspacing=1,
    )
    for text, place in zip(box.get_texts(), order, strict=True):
        text.set_text(names[place])


def _legend_lines(ax: Axes) -> int:
    box = ax.get_legend()
    names = [text.get_text() for text in box.get_texts()] if box else []
    lines = sum(name.count("\n") + 1 for name in names)
    return math.ceil(lines / _columns(names))


def _columns(names: Sequence[str]) -> int:
    longest = max((len(line) for name in names for line in name.splitlines()), default=0)
    return max(_LEGEND_WIDTH // (_SWATCH_WIDTH + longest), 1)


def finish(ax: Axes, title: str | None, added: Sequence[Axes] = ()) -> Figure:
    """Adds the title, and makes every text of the chart, and of any axes that it `added`, literal and printable."""
    figure = figure_of(ax)
    if isinstance(figure, _OwnFigure):
        _title_own_figure(figure, ax, title)
        _keep_text_literal(figure)
        return figure
    if title:
        _title_users_axes(ax, title, top=added[0] if added and not ax.axison else ax)
    for axes in (ax, *added):  # the rest of a user's figure is left alone
        _keep_text_literal(axes)
    return figure


def _title_own_figure(figure: Figure, ax: Axes, title: str | None) -> None:
    """Makes the figure taller by its title and legend."""
    lines = _legend_lines(ax)
    if title:
        folded = label(title, _TITLE_WIDTH, _MOST_TITLE_LINES)
        # Over the figure, not the axes: long tick labels would push it off the right edge.
        figure.suptitle(folded, x=0.015, ha="left", fontsize=11, weight="bold", color=palette.ink())
        lines += len(folded.splitlines())
    figure.set_figheight(figure.get_figheight() + lines * _LINE_POINTS / _POINTS_PER_INCH)


def _title_users_axes(ax: Axes, title: str, top: Axes) -> None:
    """It goes over `top`: the axes, or the first of the panels that took their place."""
    inches = ax.get_position().width * figure_of(ax).get_figwidth()
    folded = label(title, max(int(inches * _CHARACTERS_PER_INCH), 20), _MOST_TITLE_LINES)
    has_a_mark_above = any(text.get_gid() == ABOVE_THE_AXES for text in top.texts)
    pad = 8 + _LINE_POINTS * (_legend_lines(top) + has_a_mark_above)
    blank_lines = "\n" * len(top.get_title().splitlines())  # for a title in the middle, which `pad` would move too
    top.set_title(folded + blank_lines, loc="left", pad=pad, fontsize="medium", weight="bold")


def _keep_text_literal(artist: Artist) -> None:
    """A `$` in a name is not maths, and a letter that the font lacks comes from another."""
    for text in artist.findobj(Text):
        text.set_parse_math(False)
        if not text.get_text().isascii():
            text.set_fontfamily([*text.get_fontfamily(), *_fallback_fonts(text.get_text())])


class Rendered(NamedTuple):
    png: bytes
    svg: bytes
    shape_under_title: float  # width over height, for a page that has the finding as text and crops the title off


def render(figure: Figure) -> Rendered:
    """Lays it out once for both files, where `savefig` would draw it twice for each."""
    with _own_settings():
        figure.set_dpi(_PRINT_DPI)
        pixels = FigureCanvasAgg(figure)
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)
        pixels.draw()
        height = min((title.get_window_extent().y0 for title in figure.texts), default=figure.bbox.height)
    about = PngInfo()
    about.add_text("Creator", CREATOR)
    image = Image.fromarray(np.asarray(pixels.buffer_rgba())).convert("RGB")
    image.save(png := io.BytesIO(), "png", compress_level=2, dpi=(_PRINT_DPI, _PRINT_DPI), pnginfo=about)
    figure.savefig(svg := io.BytesIO(), format="svg")
    return Rendered(png.getvalue(), svg.getvalue(), figure.bbox.width / height)


def _fallback_fonts(text: str) -> list[str]:
    families = [_font_with(character) for character in dict.fromkeys(text) if not character.isascii()]
    if None in families:
        _warn_of_missing_glyphs()
    return [family for family in dict.fromkeys(families) if family]


@functools.cache  # once, and not for every label
def _warn_of_missing_glyphs() -> None:
    warnings.warn("No installed font has some characters of your names; charts show boxes.", stacklevel=1)


@functools.cache
def _font_with(character: str) -> str | None:
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: (font.name != "DejaVu Sans", font.name))
    for font in fonts:
        if font.style != "normal" or font.name.startswith("Last Resort"):
            continue
        try:
            face = FT2Font(font.fname)
        except (OSError, RuntimeError):
            continue
        if face.scalable and face.get_char_index(ord(character)):
            return font.name
    return None
