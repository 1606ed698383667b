"""Plays Egyptian Ratscrew, Ratuki or a slap game of your own millions of times, to settle arguments about house rules.

Only the names in `__all__` are public. Every submodule is private and may change.
"""

from cardslap_sim.version import __version__ as __version__

TYPE_CHECKING = False  # importing `typing` takes long enough for a Ctrl-C to come before the command can handle it

if TYPE_CHECKING:
    from cardslap_sim.api.config import Config
    from cardslap_sim.api.functions import (
        balance,
        examples,
        load_config,
        open_results,
        reflex_test,
        replay,
        report,
        run,
        schema,
        tactics,
    )
    from cardslap_sim.balancing.result import Balance
    from cardslap_sim.errors import ClusterError, ConfigError, InputError, Message
    from cardslap_sim.measuring.fitting import Fit, fit
    from cardslap_sim.reporting.replaying import Replay
    from cardslap_sim.reporting.results import Results
    from cardslap_sim.strategy.result import Tactics

__all__ = [
    "Balance", "ClusterError", "Config", "ConfigError", "Fit", "InputError", "Message", "Replay", "Results",
    "Tactics", "balance", "examples", "fit", "load_config", "open_results", "reflex_test", "replay", "report", "run",
    "schema", "tactics",
]  # fmt: skip

# Names are imported on first use, so that `--help` does not wait for numba and pandas. The others are in `api`.
_HOMES = {
    "Balance": "balancing.result",
    "Config": "api.config",
    **dict.fromkeys(("ClusterError", "ConfigError", "InputError", "Message"), "errors"),
    **dict.fromkeys(("Fit", "fit"), "measuring.fitting"),
    "Replay": "reporting.replaying",
    "Results": "reporting.results",
    "Tactics": "strategy.result",
}

if not TYPE_CHECKING:  # or a misspelt name would pass for a real one

    def __getattr__(name: str) -> object:
        import importlib

        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, 'api.functions')}"), name)


del TYPE_CHECKING


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
