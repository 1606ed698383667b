"""Data files as people save them: each gives the clean file's times, or an error that names the cause."""

import re
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.sheets import MAX_BYTES
from support import SHARED

TIMES = [512, 498, 1204, 634, 455, 587, 701, 540, 1050, 476, 620, 533]
PUBLIC_FILES = SHARED / "reaction_times"

pytestmark = pytest.mark.filterwarnings("error", "ignore:Too few trials")


def rows(pattern, times=TIMES):
    """`pattern` once per time: {i} counts, {ms} and {s} are the time, and {c} has a decimal comma."""
    return "".join(
        pattern.format(i=i, ms=ms, s=ms / 1000, c=f"{ms / 1000:.3f}".replace(".", ",")) + "\n"
        for i, ms in enumerate(times, start=1)
    )


def times_by_name(path, **options):
    players = cs.fit(path, dist="empirical", **options).players
    return {player["name"]: player["reflex"]["samples"] for player in players}


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "mia.csv"
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        for title, cells in sheets.items():
            sheet = book.create_sheet(title)
            for row in cells:
                sheet.append(row)
        book.save(tmp_path / "mia.xlsx")
        return tmp_path / "mia.xlsx"

    return save


SAME_TIMES = {
    "list": rows("{ms}"),
    "list in seconds": rows("{s}"),
    "list with decimal commas": rows("{c}"),
    "list with units": rows("{ms} ms"),
    "list with thousands": rows("{ms:,}"),
    "list on one line": ", ".join(map(str, TIMES)),
    "list with spaces": " ".join(map(str, TIMES)),
    "list from a program": str(TIMES),
    "list of decimal commas on one line": rows("{c},").replace("\n", " "),
    "list of decimal commas with spaces": rows("{c}").replace("\n", " "),
    "list of thousands on one line": ", ".join(f"{ms:,}" for ms in TIMES),
    "settings underneath": "trial,rt\n" + rows("{i},{s}") + "\nextraInfo\nframeRate,60.1\n",
    "list folded": "512, 498, 1204, 634, 455,\n587, 701, 540, 1050, 476,\n620, 533",
    "list under a name": "Mia\n" + rows("{ms}"),
    "list under a title": "Sunday, 3 March 2024\n\nReaction time, s\n" + rows("{c}"),
    "list under a comment": "# rt\n" + rows("{s:.6e}"),
    "commas": "trial,rt\n" + rows("{i},{ms}"),
    "commas, three digits": "block,rt\n" + rows("1,{ms}"),
    "semicolons": "Versuch;Reaktionszeit\n" + rows("{i};{c}"),
    "tabs": "TRIAL\tRESPONSE_TIME\n" + rows("{i}\t{c}"),
    "aligned": "trial   RT  ok\n" + rows("{i:5} {ms:4}  yes "),
    "bars": "| trial | rt |\n" + rows("| {i} | {ms} |"),
    "sep line": "sep=;\ntrial;rt\n" + rows("{i};{ms}"),
    "quoted": '"trial","rt"\n' + rows('"{i}","{c}"'),
    "code fence": "```csv\ntrial,rt\n" + rows("{i},{ms}") + "```",
    "crlf": ("trial,rt\n" + rows("{i},{ms}")).replace("\n", "\r\n"),
    "cr": ("trial,rt\n" + rows("{i},{ms}")).replace("\n", "\r"),
    "stray cr": "trial\trt\n" + rows("{i}\r\t{ms}"),
    "titles": "Reaction times,,\nAge,9,\n,,\ntrial,hand,RT (ms)\n" + rows("{i},left,{ms}"),
    "wide comment": "# made by a tool, version two, on Sunday\ntrial,rt\n" + rows("{i},{ms}"),
    "empty rows and columns": ",,,\n,trial,,rt\n" + rows(",{i},,{ms}\n,,,"),
    "row of units": "trial,rt\n,ms\n" + rows("{i},{ms}"),
    "units in cells": "trial,rt\n" + rows("{i},{s} s", TIMES[:6]) + rows("{i},{ms}ms", TIMES[6:]),
    "thousands points": "trial;rt\n" + re.sub(r";1(\d{3})", r";1.\1", rows("{i};{ms}")),
    "thousands spaces": "trial;rt\n" + re.sub(r";1(\d{3})", ";1\u202f\\1", rows("{i};{ms}")),
    "no responses": "trial,rt\n0,n/a\n0,\n" + rows("{i},{ms}") + "13,-1\n14,0\n15,timeout\n16,None\n",
    "other times": "onset,duration,latency,reactionTime\n" + rows("{i}.5,1.5,{i}04,{s}"),
    "derived times": "avg_rt,log_rt,rt\n" + rows("5{i},6.{i},{ms}"),
    "both units": "rt_s,rt_ms\n" + rows("{s},{ms}"),
    "clock beside it": "Stim.RTTime,Stim.RT\n" + rows("{i}0345,{ms}"),
    "key lists": "key_resp.keys,key_resp.rt\n" + rows("['space'],[{s}]"),
    "row names": '"hand" "rt"\n' + rows('"{i}" "left" {ms}'),
    "cell of two lines": "note,rt\n" + rows('"a,\nb",{ms}'),
    "semicolons in a cell": "trial,note,rt\n" + rows("{i},a;b,{ms}"),
    "numbers in a cell": "trial,keys,rt\n" + rows("{i},1;2;3,{ms}"),
    "comment among the rows": "trial,rt\n" + rows("# {i},{ms}") + "# paused, then stopped, 2024\n",
    "spaces in a cell": "trial,note,rt\n" + rows("{i},level 3 of 4,{ms}") + "13,level 3 of 4,\n" * 30,
    "quotes within a cell": "note\trt\n" + rows('"Hi" she said to a 5" disc\t{ms}'),
    "quote left open at the end": "rt,note\n" + rows("{ms},a").removesuffix("a\n") + '"a',
    "picture in a cell": "note,rt\n" + "x" * 200_000 + rows(",{ms}"),
    "empty first column": "note,rt\n" + rows(",{ms}"),
    "joined files": "trial,rt\n" + rows("{i},{ms}", TIMES[:6]) + "trial,rt\n" + rows("{i},{ms}", TIMES[6:]),
}


@pytest.mark.parametrize("text", SAME_TIMES.values(), ids=SAME_TIMES)
def test_a_layout_gives_the_same_times(saved, text):
    assert times_by_name(saved(text)) == {"mia": TIMES}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_encoding_gives_the_same_names(saved, encoding):
    assert times_by_name(saved("name\trt\n" + rows("Zoë 🦊\t{ms}"), encoding)) == {"Zoë 🦊": TIMES}


WARNED = {
    "no header": (rows("{i},{ms}"), "Took 'column 2' by its values"),
    "no header, under a title": ("Reaction times\n" + rows("{i}\tleft\t{s}"), "Took 'column 3'"),
    "vague heading": ("trial,time\n" + rows("{i},{s}"), "Took 'time'"),
    "title as wide as the header": ("Reaction times,March\nlength,ms\n" + rows("6{i}0,{ms}"), "Took 'ms'"),
    "settings above": ("Age,9\nSeconds,600\n\ntrial,Mia\n" + rows("{i},{ms}"), "Took 'Mia'"),
    "total": (
        "trial,rt\n" + rows("{i},{ms}") + "Average,650\n",
        "1 summary row, such as 'Average' on line 14",
    ),
    "typo": ("rt\n5l2\n" + rows("{ms}"), "'5l2' on line 2"),
    "word in a list": (rows("{ms}", TIMES[:6]) + "oops\n" + rows("{ms}", TIMES[6:]), "'oops' on line 7"),
    "instruction screen": ("intro.rt,key.rt\n4.2,\n" + rows(",{s}"), "can take 'intro.rt'"),
}


@pytest.mark.parametrize(("text", "warning"), WARNED.values(), ids=WARNED)
def test_a_guess_or_a_lost_row_is_announced(saved, text, warning):
    with pytest.warns(UserWarning, match=warning):
        assert times_by_name(saved(text)) == {"mia": TIMES}


REFUSED = {
    "empty": ("", "has no numbers"),
    "header only": ("trial,rt\n", "has no numbers"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(10)) * 50, "is not text"),
    "json": ('[{"rt": 512},\n {"rt": 498}]', "needs 3 usable times"),
    "web page": ("<!doctype html><p>512</p>", "is XML or a web page"),
    "log": (rows("Trial: {i}\nStim.RT: {ms}"), "no column that looks like"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(100), "old or password-protected"),
    "broken workbook": (b"PK\x03\x04 and no more", "not an xlsx workbook"),
    "trial numbers": ("trial,hand\n" + rows("{ms},left", range(200, 240)), "no column that looks like"),
    "clock only": ("trial,time\n" + rows("{i},{i}.25", range(40)), "no column that looks like"),
    "empty times": ("height,rt\n" + rows("{ms},"), "no number above 0 in 'rt'"),
    "two candidates": ("rt_left,rt_right\n" + rows("{ms},5{i}0"), "could be in 'rt_left' .* or 'rt_right'"),
    "column per person": ("Mia,Dad\n" + rows("{ms},4{i}5"), "'Mia' .* or 'Dad'"),
    "heading belies values": ("rt (ms)\n" + rows("{s}"), "suggests s, but its heading says ms"),
    "neither unit": ("rt\n21\n25\n19\n30\n", "median of 23, .* Give --unit"),
    "microseconds": ("rt_us\n" + rows("{ms}000"), "seems to be in us"),
    "mixed units": ("rt\n" + rows("{ms}") + rows("{s}", TIMES[:4]), "mix seconds .* line 14"),
    "bare decimal commas": ("trial,rt\n" + rows("{i},{c}"), "line 2 has 3 cells where the header has 2"),
    "gap between spaces": ("trial rt ok\n" + rows("{i} {ms} 1") + "13 1\n", "line 14 has 2 cells"),
    "open quote": ("note,rt\n" + rows("a,{ms}") + '"b,500\n' + rows("a,{ms}"), "line 14 opens a quote"),
    "stray quotes": ("note,rt\n" + rows("a,{ms}") + '"b,500\n"c,600\n' + rows("a,{ms}"), "line 14 opens a quote"),
    "second table": ("trial,rt\n" + rows("{i},{ms}") + "rt,trial\n" + rows("{ms},{i}"), "line 14 starts a"),
    "two ways to group": (
        "subject,player,rt\n" + rows("1,a,{ms}") + rows("1,b,{ms}"),
        "'subject' or 'player'",
    ),
    "too few": ("rt\n512\n498\n", "needs 3 usable times"),
    "long name": ("name,rt\n" + rows("x" * 201 + ",{ms}"), "limit of 200 characters"),
    "odd pattern": ("card,pattern,rt_ms\n" + rows("7H,duble,{ms}"), "line 2: .* Did you mean 'double'"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_is_wrong_or_ambiguous_is_refused(saved, content, cause):
    with pytest.raises(InputError, match=f"mia.csv: .*{cause}"):
        cs.fit(saved(content))


def test_options_settle_what_is_ambiguous(saved):
    path = saved("Left (ms),Right,Table\n" + rows("{s},5{i}0,a"))
    for column in ["Left (ms)", "LEFT", "1"]:
        assert times_by_name(path, column=column, unit="S", by="table") == {"a": TIMES}
    with pytest.raises(InputError, match=r"--column: unknown column 'Rigth'\. Did you mean 'Right'"):
        cs.fit(path, column="Rigth")


def test_people_are_told_apart_or_pooled(saved):
    path = saved("Subject,Name,rt\n" + rows("1,Max,{ms}") + rows("2,NA,{ms}") + "1, max ,600\n")
    assert times_by_name(path) == {"Max": [*TIMES, 600], "NA": TIMES}
    assert times_by_name(path, by="none") == {"mia": [*TIMES, *TIMES, 600]}


def test_a_name_written_once_covers_its_block(saved):
    block = rows(",{ms}")
    assert times_by_name(saved(f"player,rt\n007{block}Dad{block}")) == {"007": TIMES, "Dad": TIMES}


def test_rows_and_people_that_are_left_out_are_named(saved):
    with pytest.warns(UserWarning, match="Left out") as caught:
        assert times_by_name(saved("player,rt\n" + rows("Mia,{ms}") + "Dad,500\n,600\n")) == {"Mia": TIMES}
    messages = " ".join(str(warning.message) for warning in caught)
    assert "1 time with no 'player' (line 15)" in messages
    assert "Left out 'Dad'" in messages


def test_a_windows_code_page_is_read_and_named(saved):
    with pytest.warns(UserWarning, match="Read the names as cp"):
        assert times_by_name(saved("name;rt\n" + rows("Zoë;{c}"), "cp1252")) == {"Zoë": TIMES}


@pytest.mark.parametrize(("name", "encoding"), [("Мария", "cp1251"), ("Françoise", "mac_roman"), ("小明", "gbk")])
def test_another_code_page_still_gives_the_times(saved, name, encoding):
    with pytest.warns(UserWarning, match="Read the names as"):
        assert list(times_by_name(saved("participant;rt\n" + rows(name + ";{ms}"), encoding)).values()) == [TIMES]


def test_a_workbook_is_read_from_the_sheet_with_the_times(workbook):
    table = [["Sunday"], [], [None, "Trial", "RT (s)"], *([None, i, ms / 1000] for i, ms in enumerate(TIMES))]
    assert times_by_name(workbook(Notes=[["Age", 9]], Data=table)) == {"mia": TIMES}


def test_like_sheets_are_listed(workbook):
    path = workbook(Mia=[["rt"], *([ms] for ms in TIMES)], Dad=[["rt"], *([ms - 90] for ms in TIMES)])
    with pytest.raises(InputError, match=r"'Mia!rt' .* or 'Dad!rt'"):
        cs.fit(path)
    assert times_by_name(path, column="Mia!rt") == {"mia": TIMES}


@pytest.mark.parametrize("reading", [{}, {"dtype": str}, {"dtype": str, "na_filter": False}, {"index_col": "player"}])
def test_a_dataframe_of_sittings_gives_what_its_file_does(saved, reading):
    cards = [(pattern, ms) for ms in TIMES for pattern in ("double", "sandwich", "none")] + [("double", "")] * 3
    text = "player,round,trial,card,pattern,rt_ms,date\n" + "".join(
        f"{name},{sitting},{trial},7H,{pattern},{'' if pattern == 'none' and trial > 3 else ms},2026-03-08\n"
        for name, sitting in [("Mia", 1), ("Mia", 2), ("Dad", 1)]
        for trial, (pattern, ms) in enumerate(cards, start=1)
    )
    from_file = cs.fit(saved(text), ranges=True)
    assert [player["name"] for player in from_file.players] == ["Mia", "Dad"]
    assert cs.fit(pd.read_csv(saved(text), **reading), ranges=True).to_dict() == from_file.to_dict()


@pytest.mark.parametrize(
    "times", [TIMES, [ms / 1000 for ms in TIMES], pd.array([None, *TIMES], "Int64"), pd.to_timedelta(TIMES, "ms")]
)
def test_a_dataframe_may_hold_any_kind_of_number(times):
    assert times_by_name(pd.DataFrame({"rt": times})) == {"Player": TIMES}


def test_dataframes_that_name_nobody_are_a_person_each():
    tables = [pd.DataFrame(TIMES), pd.DataFrame(TIMES[:6])]
    assert times_by_name(tables) == {"Player 1": TIMES, "Player 2": TIMES[:6]}


@pytest.mark.parametrize("table", [pd.DataFrame(), pd.DataFrame({"rt": []})])
def test_an_empty_dataframe_is_bad_input(table):
    with pytest.raises(InputError, match="DataFrame: has no numbers"):
        cs.fit(table)


def test_files_over_the_limit_are_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = MAX_BYTES + 1
    for name in ["big.csv", "big.xlsx"]:
        with pytest.raises(InputError, match="over the limit of 200 MB"):
            cs.fit(tmp_path / name)


def test_a_missing_file_or_a_folder_is_bad_input(tmp_path):
    for path, cause in [(tmp_path / "nothing.csv", "cannot be read"), (tmp_path, "is a folder")]:
        with pytest.raises(InputError, match=cause):
            cs.fit(path)


@pytest.mark.skipif(not PUBLIC_FILES.is_dir(), reason="the public reaction-time files are not beside the project")
@pytest.mark.parametrize(
    ("file", "column", "unit", "people", "count", "mean_ms"),
    [
        ("nback.tsv", "response_time", "s", 1, 109, 520.03),
        ("pvt.tsv", "response_time", "s", 1, 46, 250.09),
        ("stopsignal.tsv", "ReactionTime", "s", 1, 109, 534.46),
        ("pennies.tsv", "response_time", "ms", 1, 300, 74.28),
        pytest.param("flanker.tsv", "RT", "ms", 16, 5373, 416.31, marks=pytest.mark.slow),
        ("jspsych_stroop.csv", "rt", "ms", 1, 128, 653.86),
        ("psychopy_depth.csv", "key_resp.rt", "s", 1, 672, 775.80),
        ("psychopy_syllables.csv", "syllable_catch.rt", "s", 1, 220, 1459.76),
    ],
)
def test_files_from_lab_tools(file, column, unit, people, count, mean_ms):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        fitted = cs.fit(PUBLIC_FILES / file)
    table = fitted.people
    assert (fitted.column, fitted.unit, len(table), table["read"].sum()) == (column, unit, people, count)
    assert np.average(table["mean_ms"], weights=table["read"]) == pytest.approx(mean_ms, abs=0.005)


def test_people_under_one_merged_heading_are_listed_and_not_half_read(tmp_path):
    file = tmp_path / "times.csv"
    file.write_text(
        "Trial,Reaction time,\n,Mia,Dad\n"
        + "".join(f"{n},{500 + n * n % 97},{600 + n**3 % 89}\n" for n in range(1, 41))
    )
    with pytest.raises(InputError, match=r"'Mia'.*'Dad'"):
        cs.fit(file)
