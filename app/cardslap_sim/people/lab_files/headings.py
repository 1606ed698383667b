"""What a column's heading says that it holds."""

import re
import unicodedata
from enum import IntEnum

from cardslap_sim.people.lab_files.cells import plain, unit_named

_REACTION_TIME = re.compile(
    r"\b(rts?|rt(ms|s|secs?)|(reaction|response|resp|react|slap) ?times?(ms)?|reaktions ?(zeit(en)?|tid)"
    r"|antwortzeit(en)?|reactietijd|(temps|tiempos?|tempo) d[ei] (rea[czt]\w+|re\w?ponse|r[ei]sp\w+)"
    r"|czas reakcji|время реакции)\b|反[応应應]时?時?"
)
_SOME_TIME = re.compile(r"\b(latency|latencies|reactions?|reflex(es)?|times?|zeit(en)?|temps|tiempo|tempo|tijd)\b")
_NOT_A_REACTION = re.compile(
    r"\b(onset|offset|start(ed)?|stop(ped)?|end|elapsed|stamp|timestamp|date|duration|delay|isi|iti|soa|limit"
    r"|deadline|timeout|window|rate|age|year|id|index|nr|number|count|height|weight|score|rt time)\b"
)
_DERIVED = re.compile(r"\b(log|ln|z|inv|mean|avg|average|median|sd|total|sum|prev|previous|last|min|max)\b")
_ODD_UNIT = re.compile(r"\b(us|μs|usecs?|microsec\w*|ns|cs|centisec\w*|minutes|frames|ticks|samples)$")
_PERSON = re.compile(
    r"(participant|subject|subj|sub|sbj|player|person|child|kid|student|pupil|user|worker|patient|respondent|observer"
    r"|volunteer|athlete|pp|ppn|ppt|vp|vpn|teilnehmer|proband|versuchsperson|spieler|proefpersoon|sujet|joueur"
    r"|participante|sujeto|jugador) ?(id|idx|nr|no|num|number|code|name|(public|private) id)?"
    r"|p ?(id|nr|no|num)|prolific p?id"
)
_DESIGN = re.compile(
    r"\b(trials?|blocks?|sessions?|sitting|rounds?|runs?|phase|stage|level|cond|condition|task|type|congruen\w+|comp"
    r"|stim\w*|item|target|cue|card|hand|side|keys?|resp|response|correct|corr|acc|accuracy|error|status|date|day"
    r"|practice|procedure|notes?|this|versuch|position|location|direction|colou?r|onset|offset|duration|delay|isi|iti"
    r"|soa|deadline|limit|timeout|timed|slow)\b"
)
_MAYBE_PERSON = re.compile(r"(first |full )?name|who|id|vorname|nom|prenom|nombre|nome|naam|имя|名前|姓名")


class Hint(IntEnum):
    """How firmly a heading says what is sought."""

    AGAINST = 0
    NONE = 1
    WEAK = 2
    STRONG = 3


def words(heading: str) -> str:
    """`keyResp.RT_1` is `key resp rt 1`. Accents go."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=RT)(?=[A-Z][a-z])", " ", heading[:200].replace("'s", ""))
    letters = (c for c in unicodedata.normalize("NFKD", plain(spaced)) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", "".join(letters)))


def time_hint(heading: str) -> Hint:
    text = words(heading)
    if _DERIVED.search(text) and not _REACTION_TIME.search(text):
        return Hint.AGAINST
    if _REACTION_TIME.search(text):
        return Hint.WEAK if _DERIVED.search(text) or _NOT_A_REACTION.search(text) else Hint.STRONG
    if _NOT_A_REACTION.search(text) or _PERSON.fullmatch(text):
        return Hint.AGAINST
    return Hint.WEAK if _SOME_TIME.search(text) or unit_in(heading) else Hint.NONE


def person_hint(heading: str) -> Hint:
    text = words(heading)
    return Hint.STRONG if _PERSON.fullmatch(text) else Hint.WEAK if _MAYBE_PERSON.fullmatch(text) else Hint.NONE


def is_design(heading: str) -> bool:
    """Whether it is about the task, such as a block or a response, and so names no people."""
    return bool(_DESIGN.search(words(heading)))


def is_sitting(heading: str, is_reflex_test: bool) -> bool:
    return bool(re.fullmatch(r"(session|sitting)( id| nr| no| number)?" + "|round" * is_reflex_test, words(heading)))


def unit_in(heading: str) -> str | None:
    return next(filter(None, map(unit_named, reversed(words(heading).split()))), None)


def is_unit(text: str) -> bool:
    """Whether it is a unit and no more, such as `(ms)` or `in seconds`."""
    return unit_named(words(text).removeprefix("in ")) is not None


def odd_unit_in(heading: str) -> str | None:
    """A unit that is neither seconds nor ms."""
    match = _ODD_UNIT.search(words(heading))
    return match[0] if match else None
