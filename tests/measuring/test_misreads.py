"""Files that could pass for something else: each is read rightly, or gets a message that says what to do."""

import threading
import warnings
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import cardslap_sim as cs
from cardslap_analysis.fitting.deadlines import fixed_time
from cardslap_sim.measuring import fitting, messages
from support import SHARED, cli, shared_cases

MIA = [512, 498, 804, 634, 455, 587, 701, 540, 750, 476, 620, 533]
DAD = [412, 395, 467, 430, 521, 388, 449, 403, 610, 441, 377, 484]

pytestmark = [pytest.mark.filterwarnings("error", "ignore:Too few trials"), pytest.mark.usefixtures("here")]


def rows(pattern, times=MIA):
    return "".join(pattern.format(i=i, ms=ms) + "\n" for i, ms in enumerate(times, start=1))


def saved(text):
    Path("mia.csv").write_text(text, encoding="utf-8")
    return "mia.csv"


def read(text, **options):
    """The one person's times, and all the warnings."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        (player,) = cs.fit(saved(text), dist="empirical", **options).players
    said = [str(warning.message) for warning in caught]
    return player["reflex"]["samples"], " ".join(message for message in said if "Too few" not in message)


@pytest.mark.parametrize(
    "case", shared_cases("reported/expected.json", lambda files: zip(files, files.items(), strict=True))
)
def test_the_reported_files(case):
    path, expected = SHARED / "reported" / case[0], case[1]
    if "or_refuses" in expected:
        with pytest.raises(cs.InputError, match=expected["or_refuses"]):
            cs.fit(path)
        return
    unit = {"tenths_of_ms.tsv": "0.1ms", "log_times.csv": "log_ms"}.get(path.name)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        people = cs.fit(path, dist="normal", unit=unit).people
        if unit:
            with pytest.warns(UserWarning, match=f"--unit {unit}"):
                cs.fit(path, dist="normal")
    assert (len(people), people["used"].sum()) == (expected["people"], expected["used"])
    assert np.average(people["reflex_ms"], weights=people["used"]) == pytest.approx(expected["reflex_ms"], abs=0.0051)


@pytest.mark.parametrize("heading", ["rt", "RT (ms)", "latency"])
def test_tenths_of_a_ms_are_doubted_and_can_be_named(heading):
    text = f"{heading}\n" + rows("{ms}0")
    assert "with --unit 0.1ms it would be about 564 ms" in read(text)[1]
    assert read(text, unit="0.1MS") == (MIA, "")


def test_logarithms_are_doubted_and_can_be_named():
    text = "rt\n0\n" + rows("{ms:.6f}", np.log(MIA))
    assert "with --unit log_ms it would be about 563 ms" in read(text)[1]
    assert read(text, unit="log_ms") == (MIA, "")
    assert "Read times in log_ms" in cli("fit", "mia.csv", "--unit", "log_ms", "--dist", "normal").stdout


def test_a_given_unit_helps_to_find_the_column_and_its_deadline():
    text = "trial,deadline,Mia\n" + rows("{i},20000,{ms}0", [2 * ms for ms in MIA]) + "13,20000,20040\n"
    assert read(text, unit="0.1ms")[0] == [2 * ms for ms in MIA]


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        (np.log10(MIA), "not a human reflex"),
        (np.array(MIA) / 100, "not a human reflex"),
        (np.array(MIA) / 5, "not a human reflex"),
        ((np.array(MIA) - 570) / 110, "6 numbers below 0"),
        (np.log(np.array(MIA) / 550), "6 numbers below 0"),
    ],
    ids=["log10", "tenths of a second", "ticks", "z-scores", "log of seconds"],
)
def test_other_scales_never_pass_in_silence(values, warning):
    assert warning in read("rt\n" + rows("{ms:.4f}", values))[1]


def test_only_the_person_in_another_unit_is_doubted():
    with pytest.warns(UserWarning, match=r"time of 'Dad' is about 4,355 ms"):
        cs.fit(saved("name,rt\n" + rows("Mia,{ms}") + rows("Dad,{ms}0", DAD)), dist="normal")


@pytest.mark.parametrize("late", [[1583], [1540, 1722], [1531, 1610, 1905]])
@pytest.mark.parametrize("pile", [[1500] * 6, [1234] * 6, [1501, 1503.2, 1505, 1508, 1502, 1509.5, 1504]])
def test_late_answers_do_not_hide_the_timeouts(pile, late):
    answers = [*MIA, *DAD, 1190, 1190, *late]
    times, said = read("rt\n" + rows("{ms}", [*pile, *answers]))
    assert times == answers
    assert f"Left out {len(pile)} times of {pile[0]}" in said


SECOND_TABLES = {
    "times in the second": "event,code,onset,length\n"
    + rows("a,{i},{i}000,9", MIA * 3)
    + "\ncode,rt\n"
    + rows("{i},{ms}"),
    "times in both": "trial,rt\n" + rows("{i},{ms}") + "\nblock,hand,RT (ms)\n" + rows("1,left,{ms}", DAD * 2),
    "other numbers under the times": "trial,rt\n" + rows("{i},{ms}") + "\nblock,points\n1,450\n2,610\n",
    "no gap": "a\tb\tc\td\n" + rows("{i}\t2\t3\t4", MIA * 3) + "item\trt\n" + rows("{i}\t{ms}"),
}


@pytest.mark.parametrize("text", SECOND_TABLES.values(), ids=SECOND_TABLES)
def test_a_second_table_is_refused(text):
    with pytest.raises(cs.InputError, match=r"line (14|15|38|39) starts a second table\. Copy or export"):
        cs.fit(saved(text))


def test_times_may_come_after_a_shorter_table_that_has_none():
    assert read("event,code,onset\n" + rows("a,{i},{i}000") + "\ncode,rt\n" + rows("{i},{ms}")) == (MIA, "")


def test_a_table_that_does_not_reach_the_times_is_harmless():
    text = "trial,block,hand,rt\n" + rows("{i},1,left,{ms}") + "\nblock,points\n1,450\n"
    assert read(text) == (MIA, "")


@pytest.mark.parametrize(
    "block",
    [
        "Subject,10{number}\ntrial,rt\n{trials}",
        "Name:,{name}\n\ntrial,latency\n{trials}\n",
        "{name},{number}\ntrial,rt\n{trials}",
        "*****\nSubject {number} on LAB, ID {name}\n Item RT\n{spaced}\n",
    ],
)
@pytest.mark.parametrize("repeats", [1, 50])
def test_a_block_for_each_person_is_refused(block, repeats):
    blocks = [
        block.format(number=number, name=name, trials=rows("{i},{ms}", own), spaced=rows(" {i} {ms}", own))
        for number, name, own in [(1, "Mia", MIA * repeats), (2, "Dad", DAD * repeats)]
    ]
    with pytest.raises(cs.InputError, match=r"a block for each person.* export the data as one table"):
        cs.fit(saved("".join(blocks)))


@pytest.mark.parametrize(
    "text",
    [
        "Mia\ntrial,rt\n" + rows("{i},{ms}") + "Dad\ntrial,rt\n" + rows("{i},{ms}", DAD),
        "trial,rt\nMia,\n" + rows("{i},{ms}") + "Dad,\n" + rows("{i},{ms}", DAD),
        "Mia\n" + rows("{ms}") + "Dad\n" + rows("{ms}", DAD),
    ],
)
def test_blocks_under_a_lone_name_are_not_pooled_in_silence(text):
    assert "If 'Dad' on line 1" in read(text)[1]


def test_a_strict_workbook_is_named_and_an_empty_one_is_not_told_about_utf_8():
    openpyxl.Workbook().save("empty.xlsx")
    with pytest.raises(cs.InputError, match=r"has no numbers.* in a column$"):
        cs.fit("empty.xlsx")
    with zipfile.ZipFile("empty.xlsx") as usual, zipfile.ZipFile("strict.xlsx", "w") as strict:
        for name in usual.namelist():
            namespaces = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
            strict.writestr(name, usual.read(name).replace(*namespaces))
    with pytest.raises(cs.InputError, match=r'Strict Open XML.* save it as an ordinary "Excel Workbook"'):
        cs.fit("strict.xlsx")


SCREENS = {
    "how it ended": "sender,duration,ended_on\nintro,1900,response\n" + rows("cross,300.1,timeout\ngo,{ms},response"),
    "a key": "screen,Duration (ms),key\n" + rows("cross,{i}50,\ngo,{ms},f"),
    "long pauses": "screen,duration,response\n" + rows("cross,2000,n/a\ngo,{ms},f"),
    "a screen for each trial": "screen,duration,response\n" + rows("cross,500,\ngo{i},{ms},f"),
    "a vague heading": "display,time,button\n" + rows("cross,{i}50,\ngo,{ms},1"),
}


@pytest.mark.parametrize("text", SCREENS.values(), ids=SCREENS)
@pytest.mark.parametrize("column", [None, "2"])
def test_with_a_row_for_each_screen_only_responses_count(text, column):
    times, said = read(text, column=column)
    assert times == MIA
    assert "as pauses" in said


def test_pauses_of_random_length_that_only_their_screen_marks_get_a_warning():
    said = read("screen,duration\n" + rows("cross,{i}50\ngo,{ms}"), column="duration")[1]
    assert "as a reaction on every screen: 'cross' and 'go'" in said


def test_how_long_a_picture_was_shown_is_not_a_reaction():
    for text in (rows("{ms},f"), rows("500,f\n500,")):
        with pytest.raises(cs.InputError, match="no column that looks like reaction times"):
            cs.fit(saved("duration,response\n" + text))


@pytest.mark.parametrize("pause", ["250", "500.{i}", "4{ms}e-1"])
def test_pauses_that_nothing_marks_get_a_warning(pause):
    text = "part,duration\n" + rows(f"a,{pause}\nb,{{ms}}", [ms for ms in MIA + DAD if 400 < ms < 600] + [804, 750])
    assert "as a fixed pause would be" in read(text, column="duration")[1]


@pytest.mark.parametrize("tick", [0.1, 10, 1000 / 60, 50])
def test_reactions_seldom_pass_for_a_pause(tick):
    rng = np.random.default_rng(0)
    samples = [rng.normal(300, 25, n) + rng.exponential(tau, n) for n in (20, 40, 400) for tau in [20, 150] * 100]
    assert np.mean([fixed_time(np.round(ms / tick) * tick) is not None for ms in samples]) < 0.01


@pytest.mark.parametrize("dates", [("2026-12-20", "2026-12-26"), ("", "2026-12-26"), ("", "")])
@pytest.mark.parametrize("second_player", ["Mia", "Dad"])
def test_the_date_of_a_sitting_changes_nothing(dates, second_player):
    lines = {"player,round,trial,card,pattern,rt_ms": "date"}
    for sitting, name, date in zip((1, 2), ("Mia", second_player), dates, strict=True):
        cards = [("none", ""), ("none", 350), ("double", "")]
        cards += [("double", ms + sitting) for ms in DAD] + [("sandwich", ms + sitting) for ms in MIA]
        lines |= {f"{name},{sitting},{i},7H,{pattern},{ms}": date for i, (pattern, ms) in enumerate(cards)}
    without = cs.fit(saved("\n".join(lines)), dist="normal", ranges=True)
    dated = cs.fit(saved("\n".join(f"{line},{date}" for line, date in lines.items())), dist="normal", ranges=True)
    assert dated.to_dict() == without.to_dict()


def test_another_threads_warning_is_left_alone_while_a_file_is_read(monkeypatch):
    read_trials = fitting.read_trials
    seen_during_the_reading = []

    def read_while_another_thread_warns(*arguments):
        other = threading.Thread(target=messages.warn, args=["Elsewhere."])
        other.start()
        other.join()
        seen_during_the_reading.append(str(caught[-1].message))
        return read_trials(*arguments)

    monkeypatch.setattr(fitting, "read_trials", read_while_another_thread_warns)
    file = saved("rt\n" + rows("{ms}"))
    with warnings.catch_warnings(record=True, action="always") as caught:
        cs.fit(file, file)
    assert seen_during_the_reading == ["Elsewhere.", "Elsewhere."]
