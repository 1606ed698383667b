"""The errors that a user can cause or mend. The command line prints these without a traceback."""

from dataclasses import dataclass

from cardslap_analysis.text import shown


class InputError(ValueError):
    """Bad input: a config, a data file, a results folder or an argument. One line per fault."""

    def __str__(self) -> str:
        return "\n".join(shown(fault) for fault in self.args)


@dataclass(frozen=True)
class ConfigFault:
    """One thing that is wrong with a config."""

    message: str
    source: str = ""  # the file or the override that it is in
    line: int | None = None
    path: str = ""  # such as rules.slaps; empty if the fault is not in one setting

    def __str__(self) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return ": ".join(filter(None, (place, self.path, self.message)))


class ConfigError(InputError):
    """A config that cannot be played. The message lists every fault, each with its place."""

    def __init__(self, *faults: ConfigFault | str) -> None:
        super().__init__(*map(str, faults))
        self.faults = [ConfigFault(fault) if isinstance(fault, str) else fault for fault in faults]


class ClusterError(RuntimeError):
    """A Dask cluster that cannot be reached or used."""
