"""The errors that a user can cause or mend. The command line prints these without a traceback."""

from cardslap_sim.analysis.text import shown


class InputError(ValueError):
    """Bad input: a config, a data file, a results folder or an argument. One line per fault."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)

    def __str__(self) -> str:
        return "\n".join(shown(fault) for fault in self.args)


class ConfigError(InputError):
    """A config that cannot be played. The message lists every fault, each with its place."""


class ClusterError(RuntimeError):
    """A Dask cluster that cannot be reached or used."""
