"""Whatever a data file holds, `fit` gives players that a config takes, or a clear error."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

import cardslap_sim as cs
from cardslap_sim.errors import InputError
from cardslap_simulate.players.player import Player

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)

HEADINGS = ["rt", "RT (s)", "rt_ms", "time", "trial", "name", "subject", "card", "pattern", "ms", "Total", ""]
NUMBERS = ["512", "0,498", "1.204", "1,204.5", "634 ms", "0.7s", "-1", "0", "1e99", "100", "٥١٢", "[0.5]"]
ODDITIES = ["n/a", "double", "none", '"', "'", "\r", "\0", "#", "# ", "sep=;", "inf", "\ufeff", "Mia"]
CELLS = st.sampled_from(HEADINGS + NUMBERS * 3 + ODDITIES) | st.text(max_size=4)
TABLES = st.builds(
    lambda separator, header, rows: "\n".join(separator.join(row) for row in [header, *rows]),
    st.sampled_from(",;\t |"),
    st.lists(st.sampled_from(HEADINGS), max_size=4),
    st.lists(st.lists(CELLS, max_size=4), max_size=12),
)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "column": st.sampled_from([*HEADINGS, "1"]),
        "by": st.sampled_from([*HEADINGS, "2"]),
        "unit": st.sampled_from(["s", "ms", ""]),
    },
)

pytestmark = pytest.mark.filterwarnings("error", "ignore::UserWarning")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("any") / "mia.csv"


@pytest.mark.slow
@SEEDED
@given(content=TABLES.map(str.encode) | st.binary(max_size=60), options=st.just({}) | OPTIONS)
def test_any_file_gives_players_or_a_clear_error(path, content, options):
    path.write_bytes(content)
    try:
        fitted = cs.fit(path, **options)
    except InputError as error:
        assert str(error).startswith((f"{path}: ", "unknown unit"))
    else:
        assert YAML(typ="safe").load(str(fitted)) == {"players": fitted.players}
        assert [Player.model_validate(player) for player in fitted.players]


@pytest.mark.slow
@SEEDED
@given(
    times=st.lists(st.integers(150, 4000), min_size=4, max_size=9, unique=True).filter(
        lambda times: any(ms % 1000 for ms in times)
    ),
    name=st.text(st.characters(codec="utf-8", exclude_categories=["C", "Z"]), min_size=1, max_size=8),
    order=st.permutations(range(4)),
    separator=st.sampled_from(",;\t"),
    spelling=st.sampled_from(["{ms}", "{ms:,}", "{ms} ms", "{s}", "{s:.3f}", "{s} s"]),
    decimal_comma=st.booleans(),
    title=st.sampled_from([[], ["Reaction times"], ["Session", "2"]]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_way_of_saving_a_table_gives_its_times(
    path, times, name, order, separator, spelling, decimal_comma, title, encoding, quoting
):
    marks = str.maketrans(".,", ",.") if decimal_comma else {}
    cells = [spelling.format(ms=ms, s=ms / 1000).translate(marks) for ms in times]
    table = [["Player", "Trial", "", "RT"], *([name, i, "", cell] for i, cell in enumerate(cells))]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([title, *([row[i] for i in order] for row in table)])
    path.write_bytes(text.getvalue().encode(encoding))
    players = cs.fit(path, dist="empirical").players
    assert players == [{"name": name, "reflex": {"dist": "empirical", "samples": times}}]
