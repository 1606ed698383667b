"""The errors that a user can cause or put right. The command line prints these without a traceback."""

from dataclasses import dataclass

from cardslap_analysis.text import shown
from cardslap_simulate.settings.messages import Message as Message
from cardslap_simulate.settings.messages import Part


class InputError(ValueError):
    """Bad input: a config, a data file, a results folder or an argument.

    Parameters
    ----------
    *args : str
        A message for each fault. The error's text has one to a line.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> try:
    ...     cs.open_results("no such folder")
    ... except cs.InputError as error:
    ...     print("no such folder" in str(error))
    True
    """

    def __str__(self) -> str:
        return "\n".join(shown(fault) for fault in self.args)


@dataclass(frozen=True)
class ConfigFault:
    """One thing that is wrong with a config."""

    message: str
    source: str = ""  # the file or the override that it is in
    line: int | None = None
    path: str = ""  # such as rules.slaps; empty if the fault is not in one setting

    @property
    def parts(self) -> tuple[Part, ...]:
        """Those of its message: see `Message`."""
        return Message(self.message).parts

    def __str__(self) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return ": ".join(filter(None, (place, self.path, self.message)))


class ConfigError(InputError):
    """A config that cannot be played. Its text lists every fault, each with its place.

    Parameters
    ----------
    *faults
        Each is a fault, or just its message.

    Attributes
    ----------
    faults : list
        Each has the `path` of its setting, a `message` and that message's `parts`, and the `source` and `line` where
        it is written.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> try:
    ...     cs.load_config({"game": "ratscrew", "rules": {"packs": 0}})
    ... except cs.ConfigError as error:
    ...     print([(fault.path, fault.message) for fault in error.faults])
    [('rules.packs', 'must be at least 1, not 0')]
    """

    def __init__(self, *faults: ConfigFault | str) -> None:
        super().__init__(*map(str, faults))
        self.faults = [ConfigFault(fault) if isinstance(fault, str) else fault for fault in faults]


class ClusterError(RuntimeError):
    """A Dask cluster that cannot be reached or used.

    Parameters
    ----------
    *args : str
        What went wrong.

    Examples
    --------
    >>> import cardslap_sim as cs
    >>> def run_anywhere(config, address):
    ...     try:
    ...         return cs.run(config, cluster=address)
    ...     except cs.ClusterError:
    ...         return cs.run(config)
    """


def warning_with_parts(message: str) -> UserWarning:
    """Its text is a plain `str`, since tools that pass warnings between processes take nothing else."""
    parts = Message(message).parts
    warning = UserWarning("".join(part.text for part in parts))
    vars(warning)["parts"] = parts
    return warning
