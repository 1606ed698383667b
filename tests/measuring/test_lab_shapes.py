"""Shapes that lab tools and spreadsheets give: each has its right reading, or a message that names the cause."""

import datetime
import json
import re
import warnings
import zipfile
from itertools import permutations
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import cardslap_sim as cs
from cardslap_analysis.fitting.deadlines import at_a_deadline
from support import SHARED, shared_cases

MIA = [512, 498, 804, 634, 455, 587, 701, 540, 750, 476, 620, 533]
DAD = [412, 395, 467, 430, 521, 388, 449, 403, 610, 441, 377, 484]
BOTH = {"Mia": MIA, "Dad": DAD}
IN_BLOCKS = [(name, ms) for name, times in BOTH.items() for ms in times]
IN_TURNS = [(name, BOTH[name][i]) for i in range(len(MIA)) for name in BOTH]

pytestmark = [pytest.mark.filterwarnings("error", "ignore:Too few trials"), pytest.mark.usefixtures("here")]


def saved(rows, name="mia.csv"):
    text = rows if isinstance(rows, str) else "".join(",".join(map(str, row)) + "\n" for row in rows)
    Path(name).write_text(text, encoding="utf-8")
    return name


def workbook(rows, number_format=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
        if number_format:
            book.active.cell(book.active.max_row, len(row)).number_format = number_format
    book.save("mia.xlsx")
    return "mia.xlsx"


def times(*files, **options):
    return {one["name"]: one["reflex"]["samples"] for one in cs.fit(*files, dist="empirical", **options).players}


@pytest.mark.parametrize(
    "case", shared_cases("lab_files/expected.json", lambda files: zip(files, files.items(), strict=True))
)
def test_the_shapes_of_public_files(case):
    path, expected = SHARED / "lab_files" / case[0], case[1]
    if "refuses" in expected:
        with pytest.raises(cs.InputError, match=expected["refuses"]):
            cs.fit(path)
        return
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        people = cs.fit(path, dist="normal").people
    assert (len(people), people["used"].sum()) == (expected["people"], expected["used"])
    assert np.average(people["reflex_ms"], weights=people["used"]) == pytest.approx(expected["reflex_ms"], abs=0.0051)


@pytest.mark.parametrize("trials", [IN_BLOCKS, IN_TURNS])
def test_one_value_per_person_is_not_the_times(trials):
    rows = [(name, {"Mia": 2310, "Dad": 1875}[name], time) for name, ms in trials for time in (ms, 0, 0)]
    assert times(saved([("Subject", "Welcome.RT", "Target.RT"), *rows])) == BOTH


def test_one_value_per_block_is_not_the_times():
    rows = [(900 + 71 * (i // 6), ms) for i, ms in enumerate(MIA)]
    assert times(saved([("Break.RT", "Target.RT"), *rows])) == {"mia": MIA}
    with pytest.warns(UserWarning, match=r"'Break\.RT' only repeat.* Took 'latency'"):
        assert times(saved([("Break.RT", "latency"), *rows])) == {"mia": MIA}


def test_a_constant_is_taken_only_by_name():
    file = saved([("trial", "rt"), *((i, 900) for i in range(9))])
    with pytest.raises(cs.InputError, match="'rt' only repeat"):
        cs.fit(file)
    assert cs.fit(file, column="rt").players[0]["reflex"] == {"dist": "constant", "ms": 900}


TIMEOUTS = {
    "a pile": ("x", "", [("", 1000)] * 3),
    "just two": ("x", "", [("", 1000)] * 2),
    "a pile at an odd time": ("x", "", [("", 1234)] * 3),
    "a pile a frame late": ("x", "", [("", ms) for ms in (1501, 1503.2, 1516, 1508)]),
    "most trials": ("x", "", [("", 1000)] * 20),
    "two deadlines": ("x", "", [("", 1000), ("", 1500)] * 4),
    "a code": ("x", "", [("", 999)] * 3),
    "a word": ("resp", "left", [("<timeout>", 1000)]),
    "a status": ("status", "ok", [("TOO_SLOW", 1000), ("TOO_SLOW", 1130)]),
    "a flag": ("timed_out", "False", [("True", 1002)]),
    "no key": ("response", "left", [("None", 2001)]),
    "a stated deadline": ("deadline", 0.9, [(0.7, 703), (0.65, 650)]),
}


@pytest.mark.parametrize(("heading", "usual", "late"), TIMEOUTS.values(), ids=TIMEOUTS)
def test_timeouts_are_not_slow_responses(heading, usual, late):
    file = saved([(heading, "rt"), *((usual, ms) for ms in MIA), *late])
    with pytest.warns(UserWarning, match=f"{len(late)} times? of {min(ms for _, ms in late)}.* as timeouts"):
        (mia,) = cs.fit(file, dist="empirical").to_dict()["people"]
    assert (mia["reflex"]["samples"], mia["dropped"]) == (MIA, {"timed out": len(late)})


def test_a_deadline_may_be_one_persons_own():
    with pytest.warns(UserWarning, match="3 times of 690 ms"):
        assert times(saved([("name", "rt"), *IN_BLOCKS, *[("Dad", 690)] * 3])) == BOTH


def test_a_condition_or_a_limit_is_not_a_timeout():
    rows = [("no_response" if ms < 520 else "go", 530, ms) for ms in MIA]
    assert times(saved([("trial_type", "limit", "rt"), *rows])) == {"mia": MIA}


@pytest.mark.slow
@pytest.mark.parametrize("tick", [0.1, 1, 10, 1000 / 60, 50, 100])
def test_reactions_seldom_pass_for_a_deadline(tick):
    rng = np.random.default_rng(0)
    samples = [rng.normal(450, 50, n) + rng.exponential(tau, n) for n in (15, 40, 400) for tau in [30, 150] * 100]
    assert np.mean([at_a_deadline(np.round(np.round(ms / tick) * tick, 1)).any() for ms in samples]) < 0.01


@pytest.mark.parametrize("heading", ["pNo", "subnum", "subj_idx", "PPN", "respondent_id"])
def test_people_under_a_rare_heading(heading):
    assert times(saved([(heading, "rt"), *IN_BLOCKS])) == BOTH


@pytest.mark.parametrize("trials", [IN_BLOCKS, IN_TURNS, [IN_TURNS[0], *IN_TURNS]])
def test_people_under_an_unknown_heading_are_not_pooled_in_silence(trials):
    file = saved([("Kto", "rt"), *trials])
    with pytest.warns(UserWarning, match="If 'Kto' names people"):
        cs.fit(file, dist="normal")
    assert list(times(file, by="Kto")) == list(BOTH)
    assert list(times(file, by="none")) == ["mia"]


def test_blocks_are_not_people():
    assert list(times(saved([("block", "rt"), *IN_BLOCKS]))) == ["mia"]


@pytest.mark.parametrize("heading", ["rt{}", "RT_{:02} (ms)", "trial{}.rt"])
def test_a_row_per_person(heading):
    header = ["id", "age", *(cell for i in range(12) for cell in (heading.format(i + 1), f"acc{i + 1}")), "mean_rt"]
    rows = [[name, 9, *(cell for ms in own for cell in (ms, 1)), np.mean(own)] for name, own in BOTH.items()]
    assert times(saved([header, *rows])) == BOTH


def test_a_row_per_person_may_be_short_or_vague():
    rows = [["Mia", *MIA], ["Dad", *DAD[:7]]]
    with pytest.warns(UserWarning, match="Took 'Trial 1 to Trial 12'"):
        assert times(saved([["name", *(f"Trial {i}" for i in range(1, 13))], *rows])) == {"Mia": MIA, "Dad": DAD[:7]}


def test_numbered_responses_of_one_trial_are_not_pooled():
    with pytest.raises(cs.InputError, match="could be in 'rt1'"):
        cs.fit(saved([("trial", "rt1", "rt2", "rt3"), *((i, ms, ms + 90, ms + 200) for i, ms in enumerate(MIA))]))


TRIALS = [{"name": name, "rt": ms, "path": [{"x": 1, "time": 20}]} for name, ms in IN_BLOCKS]
AS_JSON = {
    "list": json.dumps([{"name": "Mia", "rt": None}, *TRIALS], indent=1),
    "lines": "\n".join(map(json.dumps, TRIALS)),
    "a list on each line": f"{json.dumps(TRIALS[:12])}\n{json.dumps(TRIALS[12:])}",
    "wrapped": json.dumps({"version": 2, "screen": {"width": 800}, "data": TRIALS}),
    "nested": json.dumps([{"name": name, "trials": [{"rt": ms} for ms in own]} for name, own in BOTH.items()]),
    "a list per person": json.dumps([{"name": name, "rts": own} for name, own in BOTH.items()]),
    "columns": json.dumps({key: [trial[key] for trial in TRIALS] for key in ("name", "rt")}),
}


@pytest.mark.parametrize("text", AS_JSON.values(), ids=AS_JSON)
def test_json(text):
    assert times(saved(text)) == BOTH


def test_json_keyed_by_name_is_not_pooled_in_silence():
    file = saved(json.dumps({name: [{"rt": ms} for ms in own] for name, own in BOTH.items()}))
    with pytest.warns(UserWarning, match="If 'parent' names people"):
        cs.fit(file, dist="normal")
    assert times(file, by="parent") == BOTH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (AS_JSON["list"][:-9], "JSON that cannot be read"),
        ('{"a": 1}', "no key such as"),
        ("".join(f"Onset = {i}\nRT = {ms}\n\n" for i, ms in enumerate(MIA)), "export it as a table"),
    ],
)
def test_what_is_no_table_is_refused(text, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.fit(saved(text))


def reflex_rows(later_ms=0, sitting=1):
    cards = [("none", ""), ("none", 350), ("double", ""), ("sandwich", ""), ("none", "")]
    cards += [("double", ms + later_ms) for ms in DAD] + [("sandwich", ms + later_ms) for ms in MIA]
    header = ["player", "round", "trial", "card", "pattern", "rt_ms"]
    return [header, *(["Mia", sitting, i, "7H", *card] for i, card in enumerate(cards, start=1))]


def reflex_players(*files):
    return cs.fit(*files, dist="normal").players


@pytest.mark.parametrize("kept", [(0, 1, 2, 4, 5), (5, 4, 3, 2, 1, 0), *permutations((0, 4, 5))])
@pytest.mark.parametrize("units", [False, True])
def test_a_rearranged_reflex_file_keeps_its_patterns(kept, units):
    header, *rows = reflex_rows()
    expected = reflex_players(saved([header, *rows]))
    assert expected[0]["false_slap"] == 0.333
    edited = [header, *[["", "", "", "", "", "ms"]] * units, *rows]
    assert reflex_players(saved([[row[i] for i in kept] for row in edited])) == expected


def test_patterns_are_known_by_their_words_and_missed_if_deleted():
    header, *rows = reflex_rows()
    renamed = reflex_players(saved([[*header[:4], "Muster", "RT"], *rows]))
    assert renamed == reflex_players(saved([header, *rows]))
    with pytest.warns(UserWarning, match="without its 'pattern'"):
        reflex_players(saved([[*row[:4], row[5]] for row in [header, *rows]]))


def test_another_tasks_double_is_no_pattern():
    assert times(saved([("cue", "rt"), *zip(["none", "double"] * 6, MIA, strict=True)])) == {"mia": MIA}


@pytest.mark.parametrize("heading", ["rt", "latency", "Mia"])
def test_formulas_with_no_stored_value_are_named(heading):
    rows = [(dad, dad + mia, f"=B{i}-A{i}") for i, (dad, mia) in enumerate(zip(DAD, MIA, strict=True), start=2)]
    with pytest.raises(cs.InputError, match=f"'{heading}' .* line 2.* formulas with no stored value"):
        cs.fit(workbook([("shown", "pressed", heading), *rows]))
    with pytest.raises(cs.InputError, match="formulas with no stored value"):
        cs.fit(workbook([[heading], *([f"={ms}+0"] for ms in MIA)]))


def test_a_few_such_formulas_are_named_and_others_do_not_matter():
    with pytest.warns(UserWarning, match="no stored value' on line 14"):
        assert times(workbook([("rt", "half"), *((ms, "=A2/2") for ms in MIA), ["=A2"]])) == {"mia": MIA}


def test_stored_values_of_formulas_are_read():
    with zipfile.ZipFile(workbook([["rt"], *([f"={ms}"] for ms in MIA)])) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    with zipfile.ZipFile("mia.xlsx", "w") as book:
        for name, xml in parts.items():
            book.writestr(name, re.sub(r"<f>(\d+)</f><v( ?/>|></v>)", r"<f>\1</f><v>\1</v>", xml))
    assert times("mia.xlsx") == {"mia": MIA}


@pytest.mark.parametrize("number_format", ["mm:ss.000", "[h]:mm:ss.000"])
def test_cells_in_a_time_format(number_format):
    durations = [(i, datetime.timedelta(milliseconds=ms)) for i, ms in enumerate(MIA)]
    assert times(workbook([("trial", "rt"), *durations], number_format)) == {"mia": MIA}
    for scale in (1, 1000):
        with pytest.raises(cs.InputError, match=r"'rt' .* time format"):
            cs.fit(workbook([("trial", "rt"), *((i, ms / scale) for i, ms in enumerate(MIA))], number_format))


@pytest.mark.parametrize("clock", ["00:00:00.{}", "0:00.{}"])
def test_times_as_a_stopwatch_shows_them(clock):
    assert times(saved([["rt"], *([clock.format(ms)] for ms in MIA)])) == {"mia": MIA}


def test_files_are_joined_by_name():
    monday = saved([("name", "rt"), *IN_BLOCKS[:18]], "monday.csv")
    friday = saved([("Player", "RT (s)"), *(("DAD", ms / 1000) for ms in DAD[6:])], "friday.csv")
    assert times(monday, friday) == times([monday, friday]) == times(file=(monday, friday)) == BOTH
    assert times(monday, friday, by="none") == {"monday": MIA + DAD}
    assert "# friday.csv: Read times in s from 'RT (s)'" in str(cs.fit(monday, friday, dist="normal"))


def test_messages_name_their_file():
    good, odd = saved([["rt"], *zip(MIA)]), saved([["rt"], *zip(DAD), ["oops"]], "dad.csv")
    with pytest.warns(UserWarning, match=r"^dad\.csv: .*'oops'"):
        assert times(good, odd) == {"mia": MIA, "dad": DAD}
    with pytest.raises(cs.InputError, match=r"^gone\.csv: cannot be read"):
        cs.fit(good, "gone.csv")
    with pytest.raises(cs.InputError, match="at least one file"):
        cs.fit([])


def test_a_sitting_that_was_saved_twice_counts_once():
    first, second = reflex_rows(), reflex_rows(30, sitting=2)
    both = saved(first + second[1:], "both.csv")
    assert reflex_players(saved(first, "a.csv"), saved(second, "b.csv")) == reflex_players(both)
    with pytest.warns(UserWarning, match=r"both\.csv repeats a sitting of 'Mia'"):
        assert reflex_players("a.csv", both) == reflex_players(both)


def test_the_reflex_test_is_not_pooled_with_another_task():
    with pytest.raises(cs.InputError, match="only one is from the reflex test"):
        cs.fit(saved(reflex_rows(), "reflexes.csv"), saved([["rt"], *zip(MIA)]))
