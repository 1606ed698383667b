"""The `cardslap-sim` command: a thin client of the public API."""

import os  # Python has loaded this already. Any other import here would come before Ctrl-C is handled

_INTERRUPTED = 130
_STDERR = 2


def main() -> None:
    try:
        import signal

        signal.signal(signal.SIGINT, _stop_at_once)
    except KeyboardInterrupt:
        _stop_at_once()
    from cardslap_sim.cli.group import carry_out

    carry_out()


def _stop_at_once(*_signal: object) -> None:
    # A results folder is sound at every moment, so there is nothing to tidy, and no kernel to wait for.
    try:
        os.write(_STDERR, b"\nStopped. To go on from here, give the same command, without any --overwrite.\n")
    finally:
        os._exit(_INTERRUPTED)
