"""Plays millions of games of Egyptian Ratscrew and Ratuki, to settle arguments about house rules.

Only the names in `__all__` are public. Every submodule is private and may change.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from cardslap_sim.api import Config, balance, load_config, open_results, replay, run
    from cardslap_sim.balancing.result import Balance
    from cardslap_sim.errors import ClusterError, ConfigError, InputError
    from cardslap_sim.measuring.fitting import Fit, fit
    from cardslap_sim.replaying import Replay
    from cardslap_sim.results import Results

__version__ = "0.1.0"

__all__ = [
    "Balance",
    "ClusterError",
    "Config",
    "ConfigError",
    "Fit",
    "InputError",
    "Replay",
    "Results",
    "balance",
    "fit",
    "load_config",
    "open_results",
    "replay",
    "run",
]

# Names are imported on first use, so that `--help` does not wait for numba and pandas.
_HOMES = {
    "api": ("Config", "balance", "load_config", "open_results", "replay", "run"),
    "balancing.result": ("Balance",),
    "errors": ("ClusterError", "ConfigError", "InputError"),
    "measuring.fitting": ("Fit", "fit"),
    "replaying": ("Replay",),
    "results": ("Results",),
}


def __getattr__(name: str) -> _typing.Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(_importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
