"""All that the page shows, and the work that goes on for it."""

import datetime
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui import actions, cards, choices, games, measured, nights, questions, record, scoring, tidying
from cardslap_sim.ui.family import EVEN_DEAL, WHAT_IF, Family, Refused, house_rules
from cardslap_sim.ui.files import Action, ChangedElsewhere, Files, Version
from cardslap_sim.ui.inquiries import Inquiry

_LONG_SETTINGS = ("played", "other_games", "patterns")  # too long to send every second

Make = Callable[[Family], Action]


class PageState:
    def __init__(self, config: Path) -> None:
        self.files = Files(config)
        self._inquiries: dict[str, Inquiry] = {}

    def state(self) -> dict[str, Any]:
        """If the config has changed, this also stops the work on the old one and sets a new answer going."""
        with self.files.lock:
            version = self.files.current()
            digest = version.digests["config"]
            for question, inquiry in self._inquiries.items():
                if inquiry.config_digest != _subject(question, version):
                    inquiry.stop()
            state = {"file": str(self.files.config_path), "version": version.id, "faults": version.loaded.faults}
            if version.family is None:
                return state
            state |= _shown(version.family, nights.this_minute())
            if self._needs_an_answer(digest):
                self.ask("answer")
            return state | {
                "warnings": [version.family.wording.plain(warning) for warning in version.loaded.warnings],
                "clock": scoring.clock_state(version.family),
                "sittingsFile": self.files.sittings_path.name,
                "history": self.files.history_state(version),
                **{question: one.state(_subject(question, version)) for question, one in self._inquiries.items()},
            }

    def games(self, page: int) -> dict[str, Any]:
        return record.page_of_games(self._family(), page)

    def refused_choices(self) -> dict[str, Any]:
        return choices.refused(self._family())

    def card(self, question: str) -> str:
        found = self.found(question)
        if question != "answer":
            return found.card
        family = self._family()
        return found.card_with(*cards.doubts(family), tips=cards.tips_in_force(family))

    def _family(self) -> Family:
        family = self.files.current().family
        if family is None:
            raise ChangedElsewhere
        return family

    def _needs_an_answer(self, digest: str) -> bool:
        inquiry = self._inquiries.get("answer")
        return inquiry is None or inquiry.config_digest != digest or inquiry.was_stopped

    def change(self, seen: str | None, make: Make, *, typing: str, drop_what_if: bool, deal_evenly: bool) -> None:
        """An entry that is refused takes its start with it, if that was saved at a pause in the `typing`."""

        def make_or_explain(family: Family) -> Action:
            if drop_what_if:
                family = actions.without_what_if(family)
            if deal_evenly:
                family = family.edited(EVEN_DEAL)
            try:
                label, changed = make(family)
            except cs.InputError as error:
                raise _refusal(family, make, error) from None
            return Action(label, tidying.tidied(family, changed))

        try:
            self.files.change(seen, make_or_explain, typing)
        except Refused as refusal:
            refusal.took_back_its_start = self.files.forget_typing(typing)
            raise

    def adopt(self, family: Family) -> Action:
        found = self.found("fair")
        return actions.play_by_card(family, found.changes, met=found.met, tips=found.tips)

    def ask(self, question: str) -> None:
        """It cancels the one before."""
        self.stop(question)
        version = self.files.current()
        if version.family:
            work = functools.partial(questions.QUESTIONS[question], version.family)
            self._inquiries[question] = Inquiry(_subject(question, version), version.family.wording, work)

    def stop(self, question: str) -> None:
        if question in self._inquiries:
            self._inquiries[question].stop()

    def found(self, question: str) -> Any:
        """What an inquiry found, unless that is for another version of the config."""
        inquiry = self._inquiries.get(question)
        if inquiry is None or inquiry.kept is None or inquiry.config_digest != _subject(question, self.files.current()):
            raise ChangedElsewhere
        return inquiry.kept

    def last_report(self) -> bytes | None:
        """Even if the table has changed since, so that whoever is reading it can reload it."""
        return self._inquiries["report"].kept if "report" in self._inquiries else None


def _refusal(family: Family, make: Make, error: "cs.InputError") -> Refused:
    """A change that is fine in itself may clash with something that is not on the screen."""
    if isinstance(error, Refused) and error.offer:
        return error
    if family.what_if and _works_without(family, make, f"variants.{WHAT_IF}"):
        offer = {"label": "Drop the What if, and go on", "request": {"drop_what_if": True}}
        return Refused("That does not go with the rules that you are trying under What if.", offer=offer)
    has_comparisons = family.settings["sweep"] or family.settings["variants"].keys() - {WHAT_IF}
    if has_comparisons and _works_without(family, make, "variants", "sweep", "sample"):
        return Refused("That does not go with a comparison that is written in your file. Edit the file first.")
    refusal = error if isinstance(error, Refused) else Refused(*family.wording.error(error))
    if any(player["cards"] for player in family.settings["players"]) and _works_without(family, make, *EVEN_DEAL):
        refusal.offer = {"label": actions.DEAL_EVENLY, "request": {"deal_evenly": True}}
    return refusal


def _works_without(family: Family, make: Make, *paths: str) -> bool:
    try:
        make(family.edited(dict.fromkeys(paths)))
    except cs.InputError:
        return False
    return True


def _subject(question: str, version: Version) -> str:
    """What an inquiry is about: the config, and for a report also the notices on its card."""
    notices = cards.doubts(version.family) if question == "report" and version.family else []
    return "".join([version.digests["config"], *notices])


@functools.lru_cache(maxsize=1)
def _shown(family: Family, minute: datetime.datetime) -> dict[str, Any]:
    what_if = questions.what_if_settings(family)
    return {
        "settings": {key: value for key, value in family.settings.items() if key not in _LONG_SETTINGS},
        "offered": games.picker(family),
        "knownNames": family.known_names,
        "whatIf": {"variant": WHAT_IF, "changes": family.what_if, "rules": house_rules(what_if["rules"])},
        "ownPatterns": games.own_patterns(family, what_if),
        "doubtsOfTheCard": cards.doubts(family),
        "score": record.score(family, minute),
        "people": measured.people(family),
        "sittingsFault": family.sittings_fault,
    }
