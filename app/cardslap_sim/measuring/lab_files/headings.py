"""What a column's heading says that it holds."""

import re
import unicodedata
from enum import IntEnum

from cardslap_sim.measuring.lab_files.cells import plain, unit_named

_LONGEST_HEADING = 200  # characters that are looked at

# These patterns are matched against a heading's `words`.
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
_RESPONSE = re.compile(r"(.* )?(resp|response|keys?|key press|button|answer)")
_SITTING = re.compile(r"(session|sitting)( id| nr| no| number)?")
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
    text = heading[:_LONGEST_HEADING].replace("'s", "")
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=RT)(?=[A-Z][a-z])", " ", text)  # splits keyResp and RTTime
    with_accents_apart = unicodedata.normalize("NFKD", plain(text))
    text = "".join(character for character in with_accents_apart if not unicodedata.combining(character))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text))  # runs of letters, and runs of digits


def words_before_unit(heading: str) -> str:
    """`Left RT (ms)` is `left rt`."""
    return words(heading.partition("(")[0])


def time_hint(heading: str) -> Hint:
    text = words(heading)
    is_something_else = _DERIVED.search(text) or _NOT_A_REACTION.search(text)
    if _REACTION_TIME.search(text):
        return Hint.WEAK if is_something_else else Hint.STRONG
    if is_something_else or _PERSON.fullmatch(text):
        return Hint.AGAINST
    if _SOME_TIME.search(text) or unit_in(heading):
        return Hint.WEAK
    return Hint.NONE


def person_hint(heading: str) -> Hint:
    text = words(heading)
    if _PERSON.fullmatch(text):
        return Hint.STRONG
    if _MAYBE_PERSON.fullmatch(text):
        return Hint.WEAK
    return Hint.NONE


def is_design(heading: str) -> bool:
    """Whether it is about the task, such as a block or a response, and so names no people."""
    return bool(_DESIGN.search(words(heading)))


def is_response(heading: str) -> bool:
    """Whether it holds what was answered, such as the key."""
    return bool(_RESPONSE.fullmatch(words(heading)))


def is_sitting(heading: str, is_reflex_test: bool) -> bool:
    text = words(heading)
    return bool(_SITTING.fullmatch(text)) or (is_reflex_test and text == "round")


def unit_in(heading: str) -> str | None:
    """The last unit that it names, if any."""
    for word in reversed(words(heading).split()):
        if unit := unit_named(word):
            return unit
    return None


def is_unit(text: str) -> bool:
    """Whether it is a unit and no more, such as `(ms)` or `in seconds`."""
    return unit_named(words(text).removeprefix("in ")) is not None


def odd_unit_in(heading: str) -> str | None:
    """A unit that is neither seconds nor ms."""
    match = _ODD_UNIT.search(words(heading))
    return match[0] if match else None
