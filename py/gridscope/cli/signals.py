"""Signals stop a command as Ctrl-C does, at a moment when it can still clean up."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


@dataclass
class _Stop:
    is_held: bool = False
    is_due: bool = False

    def raise_if_due(self) -> None:
        if self.is_due and not self.is_held:
            self.is_due = False
            raise KeyboardInterrupt


_stop = _Stop()


@contextmanager
def stopped_by_signals() -> Iterator[list[int]]:
    """Each acts as Ctrl-C does, and only the first, so that nothing cuts the clean-up short."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            _stop.is_due = True
            _stop.raise_if_due()

    numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def signals_held() -> Iterator[None]:
    """For calls on a `Popen`: interrupted, it may lose its child or keep its lock for ever."""
    _stop.is_held = True
    try:
        yield
    finally:
        _stop.is_held = False
        _stop.raise_if_due()
