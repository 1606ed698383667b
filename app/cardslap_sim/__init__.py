"""Plays millions of games of Egyptian Ratscrew and Ratuki, to settle arguments about house rules.

Only the names in `__all__` are public. Every submodule is private and may change.
"""

import importlib as _importlib
import typing as _typing

from cardslap_sim.version import __version__ as __version__

if _typing.TYPE_CHECKING:
    from cardslap_sim.api import (
        Config,
        balance,
        examples,
        load_config,
        open_results,
        reflex_test,
        replay,
        report,
        run,
        schema,
    )
    from cardslap_sim.balancing.result import Balance
    from cardslap_sim.errors import ClusterError, ConfigError, InputError
    from cardslap_sim.people.fitting import Fit, fit
    from cardslap_sim.reporting.replaying import Replay
    from cardslap_sim.reporting.results import Results

__all__ = [
    "Balance", "ClusterError", "Config", "ConfigError", "Fit", "InputError", "Replay", "Results", "balance",
    "examples", "fit", "load_config", "open_results", "reflex_test", "replay", "report", "run", "schema",
]  # fmt: skip

# Names are imported on first use, so that `--help` does not wait for numba and pandas. The others are in `api`.
_HOMES = {
    "Balance": "balancing.result",
    **dict.fromkeys(("ClusterError", "ConfigError", "InputError"), "errors"),
    **dict.fromkeys(("Fit", "fit"), "people.fitting"),
    "Replay": "reporting.replaying",
    "Results": "reporting.results",
}

if not _typing.TYPE_CHECKING:  # or a misspelt name would pass for a real one

    def __getattr__(name: str) -> _typing.Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_importlib.import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
