import io
import warnings

import matplotlib
import matplotlib.style
import pytest
from exact_tables import ratscrew, ratuki
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.text import Annotation, Text

import cardslap_sim as cs
from support import FAMILY, perfect

PHONE_PX = 358  # a 390 px screen, less the page's margins
LONG_NAMES = ["Grandmother Wilhelmina Featherstonehaugh", "Maximiliana-Alexandrina", "Wolfeschlegelsteinhausen"]


def unlike(names):
    """Or they would share a row."""
    return [{"name": name, "shift_ms": seat} for seat, name in enumerate(names)]


CONFIGS = {
    "two": ratscrew(),
    "sixteen": ratscrew(unlike(f"Player with a long name {seat}" for seat in range(16)), time_limit_min=10),
    "no slaps, nobody wins": ratscrew(perfect(0, 0), slaps=[], max_cards=3),
    "long names": ratscrew(unlike(LONG_NAMES)) | {"variants": {"same": {}}},
    "pairs": ratuki([LONG_NAMES[0], {"age": 8}, LONG_NAMES[1], {"age": 8}], time_limit_min=4)
    | {"series": {"games": 2}},
    "ratuki": ratuki(FAMILY, floor_at_zero=False),
    "cut": ratuki(FAMILY, max_rounds=3) | {"variants": {"a variant with a long name": {"rules.max_rounds": 4}}},
    "ratuki stalls at once": ratuki(deck={1: 9}, rounds=1),
    "line": ratscrew()
    | {"sweep": {"rules.time_limit_min": ["none", 2, 5]}, "variants": {"tens": {"rules.slaps": ["tens"]}}},
    "three paths": ratuki()
    | {"rates": {"a close game, with a long name": {"margin": {"max": 5}}}}
    | {"sweep": {"players": [2, 3], "rules.rounds": [1, 2], "rules.hand_size": [2, 3, 4]}},
}


def texts(figure):
    figure.draw_without_rendering()
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 300])
@pytest.mark.parametrize("name", CONFIGS)
def test_every_chart_has_a_finding_and_a_labelled_axis_and_fits_its_page(name, games):
    results = cs.run(CONFIGS[name], games=games)
    for chart in results.charts if games > 1 or name in ("two", "ratuki", "line") else results.charts[:1]:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            figure = results.plot(chart)
            figure.draw_without_rendering()
        assert len(figure.get_suptitle().split()) >= 3, chart
        assert any(ax.get_xlabel() for ax in figure.axes), chart
        assert min(text.get_fontsize() for text in texts(figure)) / 72 / figure.get_figwidth() * PHONE_PX >= 11, chart
        drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
        assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) >= -0.02, chart


def test_plot_draws_into_a_given_axes_and_leaves_the_others():
    results = cs.run(CONFIGS["line"], games=200)
    figure = Figure()
    ours, theirs = figure.subplots(2)
    theirs.set_title("$x^2$")
    assert results.plot("length", ours, scenarios="tens", metric="cards", title="For the rulebook") is figure
    assert (ours.get_title("left"), ours.get_xlabel(), len(ours.lines)) == ("For the rulebook", "Cards played", 3)
    assert theirs.title.get_parse_math()
    assert not results.plot("wins", title=None).get_suptitle()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "lenght"}, "Did you mean 'length'"),
        ({"name": "slaps", "scenarios": "tens"}, "one scenario at a time"),
        ({"name": "length", "scenarios": ["nope"]}, "unknown scenario"),
        ({"name": "length", "scenarios": 0}, "unknown scenario"),
        ({"name": "length", "ax": [None]}, "one matplotlib Axes"),
        ({"name": "differences", "scenarios": "baseline"}, "compared with a baseline"),
        ({"name": "length", "metric": "slaps"}, "cannot show this"),
    ],
)
def test_plot_refuses_what_it_cannot_draw(arguments, message):
    with pytest.raises(cs.InputError, match=message):
        cs.run(CONFIGS["line"], games=50).plot(**arguments)


@pytest.mark.parametrize("chart", ["spread", "margin", "rounds", "length", "wins"])
def test_no_line_crosses_the_label_of_a_mark(chart):
    figure = cs.run(ratuki(FAMILY), games=300).plot(chart)
    figure.draw_without_rendering()
    ax = figure.axes[0]
    labels = [text.get_window_extent() for text in ax.texts]
    assert labels
    assert not any(box.overlaps(drawn.get_window_extent()) for box in labels for drawn in [*ax.lines, *ax.patches])


@pytest.mark.parametrize("players", [3, 6, 7, 9])
def test_a_legend_reads_along_its_rows_with_each_players_own_colour(players):
    names = [f"Player {seat}" for seat in range(players)]
    figure = cs.run(
        ratscrew(unlike(names), max_cards=50) | {"variants": {"a": {"rules.slap_in": "never"}}}, games=40
    ).plot("wins")
    figure.draw_without_rendering()
    ax = figure.axes[0]
    keys = list(zip(ax.get_legend().get_texts(), ax.get_legend().legend_handles, strict=True))
    keys.sort(key=lambda key: (-round(key[0].get_window_extent().y0), key[0].get_window_extent().x0))
    assert [text.get_text() for text, _ in keys] == names
    assert [swatch.get_facecolor() for _, swatch in keys] == [bars[0].get_facecolor() for bars in ax.containers]


STYLE = {
    "font.size": 30,
    "font.family": "serif",
    "axes.facecolor": "black",
    "lines.linewidth": 9,
    "xtick.major.size": 20,
    "savefig.bbox": "tight",
    "savefig.facecolor": "red",
    "svg.fonttype": "none",
    "text.usetex": True,
}


@pytest.mark.parametrize("file_format", ["svg", "png"])
@pytest.mark.parametrize("chart", ["run", "replay", "fit"])
def test_a_users_settings_change_no_chart_of_ours(chart, file_format, here):
    (here / "times.csv").write_text("rt\n" + "\n".join(str(300 + 7 * trial) for trial in range(40)))
    plot = {
        "run": lambda: cs.run(ratscrew(), games=50).plot("length"),
        "replay": lambda: cs.replay(ratscrew()).plot(),
        "fit": lambda: cs.fit("times.csv").plot(),
    }[chart]
    plot().savefig(plain := io.BytesIO(), format=file_format)
    with matplotlib.rc_context(STYLE):
        plot().savefig(styled := io.BytesIO(), format=file_format)
        assert matplotlib.rcParams["font.size"] == 30
    assert styled.getvalue() == plain.getvalue()


def test_a_users_axes_keep_their_style():
    with matplotlib.rc_context({"font.size": 14, "font.family": "serif"}):
        ax = Figure().subplots()
        cs.run(ratscrew(), games=50).plot("wins", ax)
    assert {(text.get_fontsize(), *text.get_fontfamily()) for text in [ax.xaxis.label, *ax.texts]} == {(14, "serif")}


def brightness(colour):
    return sum(to_rgb(colour)) / 3


@pytest.mark.slow
@pytest.mark.parametrize("name", ["line", "pairs", "three paths"])
def test_on_a_dark_style_no_line_or_text_is_dark(name):
    results = cs.run(CONFIGS[name], games=100)
    for chart in results.charts:
        with matplotlib.style.context("dark_background"):
            figure = Figure()
            ax = figure.subplots()
        results.plot(chart, ax)  # once the style is no longer in force
        for axes in figure.axes:
            written = [text for text in axes.texts if isinstance(text, Annotation)]  # the others are on colours
            written += [axes.xaxis.label, *(axes.get_legend().get_texts() if axes.get_legend() else [])]
            assert min(brightness(one.get_color()) for one in [*axes.lines, *written]) > 0.5, chart
            assert brightness(axes.get_facecolor()) == 0, chart


def test_a_users_axes_give_their_colour_cycle_and_no_two_players_share_a_colour():
    results = cs.run(ratscrew(FAMILY), games=50)
    bars, histogram = Figure().subplots(2)
    for ax, chart in [(bars, "wins"), (histogram, "length")]:
        ax.set_prop_cycle(color=["red", "green"])
        results.plot(chart, ax)
    first, second, third = (to_rgb(bar.get_facecolor()) for bar in bars.patches)
    assert (first, second) == (to_rgb("red"), to_rgb("green"))
    assert third not in (first, second)
    assert to_rgb(histogram.patches[0].get_facecolor()) == first


def test_on_a_users_axes_the_title_clears_the_key_of_a_heat_map():
    ax = Figure().subplots()
    cs.run(ratscrew() | {"sweep": {"rules.jokers": [0, 1], "rules.packs": [1, 2]}}, games=20).plot("sweep", ax)
    assert ax.get_title("left").endswith("\n" * len(ax.get_title().splitlines()))
    assert "minutes" in ax.get_title()


def test_a_saved_png_is_fit_to_print_and_a_notebook_shows_a_chart_without_pyplot(here):
    figure = cs.run(ratscrew(), games=50).plot("length")
    figure.savefig("length.png")
    assert imread("length.png").shape[1] >= 1600
    picture, size = figure._repr_png_()
    assert imread(io.BytesIO(picture)).shape[1] == 2 * size["width"]


def test_a_player_keeps_one_colour():
    results = cs.run(ratscrew(FAMILY), games=200)
    colours = [
        [bar.get_facecolor() for bar in results.plot(chart).axes[0].patches]
        for chart in ("wins", "slaps", "time_out", "reflexes")
    ]
    assert len(set(colours[0])) == 3
    assert colours == [colours[0]] * 4


@pytest.mark.parametrize("chart", ["wins", "slaps", "reflexes"])
def test_a_label_breaks_no_name_in_mid_word(chart):
    figure = cs.run(CONFIGS["long names"], games=50).plot(chart, title=None)
    labels = {" ".join(text.get_text().split()) for text in texts(figure)}
    assert set(LONG_NAMES) <= labels


# The words of a page that are split over two lines, other than at a hyphen.
SPLIT_WORDS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), split = [];
  while (walker.nextNode())
    for (const word of walker.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) split.push(word[0]);
    }
  return split;
}"""
RIGHT_EDGE = "Math.max(...[...document.querySelectorAll('td, th')].map((cell) => cell.getBoundingClientRect().right))"


@pytest.mark.slow
def test_on_a_phone_the_report_hides_no_column_and_splits_no_word(here, browser):
    cs.run(CONFIGS["long names"] | {"uncertainty": "typical"}, games=10_000, keep_games=0, out="out")
    for width in (320, 390):
        page = browser.new_page(viewport={"width": width, "height": 700})
        page.goto((here / "out/report.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
        assert page.evaluate(RIGHT_EDGE) <= width
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(SPLIT_WORDS) == []
