"""The check command: it runs the user's program for an investigation, and prints the verdict."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic

from ..checking.program.investigation import Investigation
from ..checking.program.transcript import Execution
from ..checking.program.trials import AwaitOwn, Request, Search, next_request
from ..checking.program.verdict import Verdict, verdict
from ..checking.tracing.account import Account
from ..model.problem import Problem
from ..solved import Solved
from . import terminal
from .mirror import absolute, survey
from .process import POLL_SECONDS, Command, Runner
from .signals import stopped_by_signals
from .terminal import Meter, UsageError, say

# JSON cannot report early. These are the seconds that it then waits for the user's own input.
_PATIENCE_IF_CERTAIN, _PATIENCE_IF_HANGING = 15, 45


def check(options: Namespace) -> int:
    if not options.command:
        raise UsageError("Give the solution's command after --, as in: -- python solution.py")
    command = Command(options.command)
    solved, data = terminal.load_with_bytes(options.file, terminal.problem_of(options, ""))
    if options.part and options.part not in solved.puzzle.part_numbers:
        raise UsageError(f"{solved.puzzle.id} has no part {options.part}.")
    terminal.print_notes(solved)
    chosen = dict(options.pick or ())
    investigation = Investigation(solved, data, options.part, chosen, options.timeout)
    search = investigation.steps()
    if options.only:
        search = investigation.rerun(*_case(options.only, solved))
    elif options.follow:
        search = _and_then(search, investigation.follow_own)
    file = None if options.file == "-" else absolute(options.file)
    report = _Report(investigation, options)
    # What is known when a signal comes is still reported.
    with stopped_by_signals() as signals, suppress(KeyboardInterrupt), ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(prefix="gridscope-", ignore_cleanup_errors=True)
        root, project = (
            Path(stack.enter_context(scratch)).resolve(),
            survey(file, data, command.paths),
        )
        own, small = (Runner(command, project, root / name, file) for name in ("own", "small"))
        for runner in (own, small):
            stack.callback(runner.stop)
        _drive(investigation, search, own, small, report.interim)
        if options.only and not options.json:
            with small.stdout.open(encoding="utf-8", errors="replace") as output:
                shutil.copyfileobj(output, sys.stdout)
            print()
    result = report.final()
    return 128 + signals[0] if signals else int(result.kind != "right")


def _and_then(first: Search[None], second: Callable[[], Search[None]]) -> Search[None]:
    yield from first
    yield from second()


def _case(name: str, own: Solved) -> tuple[Solved, bytes]:
    """Programs have the real parameters built in, and so do the inputs that a check makes."""
    return terminal.load_with_bytes(name, Problem(own.puzzle.id, "", own.puzzle.real_params))


def _drive(
    investigation: Investigation,
    search: Search[None],
    own: Runner,
    small: Runner,
    before_waiting: Callable[[], float],
) -> None:
    def poll_own(seconds: float = 0) -> None:
        if execution := own.poll(seconds):
            investigation.own_finished(execution)

    if investigation.own_request:
        own.start(investigation.own_request)
    execution: Execution | None = None
    with Meter() as meter:
        while request := meter.run(next_request(search, execution)):
            execution = None
            if isinstance(request, Request):
                small.start(request)
                while not (execution := small.poll(POLL_SECONDS)):
                    meter.show(request.progress)
                    poll_own()
                poll_own()
            elif isinstance(request, AwaitOwn):
                meter.wipe()
                deadline = monotonic() + before_waiting()
                while investigation.own_is_running and monotonic() < deadline:
                    meter.show(request.progress)
                    poll_own(POLL_SECONDS)
                if investigation.own_is_running:
                    return


def _first_wrong_step(account: Account | None) -> int | None:
    return account.difference.step if account and account.difference else None


class _Report:
    def __init__(self, investigation: Investigation, options: Namespace) -> None:
        self._investigation, self._options = investigation, options
        self._printed: set[object] = set()
        self._saved: dict[bytes, Path] = {}

    def interim(self) -> float:
        """Show a fault before the user's own input is done. Returns how long to wait for that."""
        check = self._investigation
        if self._options.json and not self._options.follow and (check.is_certain or check.hangs):
            return _PATIENCE_IF_CERTAIN if check.is_certain else _PATIENCE_IF_HANGING
        if check.fault and not self._options.json:
            self._print(self._verdict(), waiting=True)
            sys.stdout.flush()
        return float("inf")

    def final(self) -> Verdict:
        result = self._verdict()
        if not self._options.json:
            self._print(result, waiting=False)
            return result
        case = result.counterexample
        terminal.print_json(
            verdict=result.kind,
            counterexample=case.solved.text() if case else None,
            first_wrong_step=_first_wrong_step(result.account),
            own_first_wrong_step=_first_wrong_step(self._investigation.own_account),
            runs=self._investigation.runs,
            summary=result.text(),
            puzzle=self._investigation.own.puzzle.id,
            parts={str(p.part): {"status": p.status, "reason": p.reason} for p in result.parts},
            rerun=self._rerun_command(result),
        )
        return result

    def _verdict(self) -> Verdict:
        name = terminal.display_name(self._options.file)
        return verdict(self._investigation, name, self._options.hide_answers)

    def _print(self, result: Verdict, waiting: bool) -> None:
        """What an earlier report has said is not said again."""
        print(f"{result.headline}\n{result.subject}\n")
        for part, status, reason in result.parts:
            say(f"Part {part}: {status}. {reason}", end="\n")
        print()
        for block in result.blocks:
            if block[:2] not in self._printed and not (waiting and block is result.own_input):
                self._printed.add(block[:2])
                say(block.text)
                if block.verbatim:
                    print(block.verbatim.rstrip("\n"), end="\n\n")
        if result.unclear:
            self._ask(result)
        if (rerun := self._rerun_command(result)) and rerun not in self._printed:
            self._printed.add(rerun)
            print(f"To run just that input again:\n\n{rerun}\n")
        if self._investigation.own_wrong_part and result.account and result.account.board:
            say("With --follow, its steps are followed on your own input too.")
        if waiting:
            say("Your own input is still running. Ctrl-C skips it.")

    def _ask(self, result: Verdict) -> None:
        print("In one run it printed these lines:\n")
        print(
            *dict.fromkeys(number.line for number in result.choices.values()), sep="\n", end="\n\n"
        )
        part = result.unclear[0]
        say(
            f"Check again with --pick {part}=N, where N is the number above that answers part "
            f"{part}; or with --pick {part}=none."
        )

    def _rerun_command(self, result: Verdict) -> str | None:
        options, case = self._options, result.counterexample
        if not case or options.only or case is self._investigation.evidence.own:
            return None
        if case.data not in self._saved:
            handle, name = tempfile.mkstemp(prefix="gridscope-case-", suffix=".txt")
            os.close(handle)
            self._saved[case.data] = Path(name)
            Path(name).write_bytes(case.data)
        saved = str(self._saved[case.data])
        words = ["gridscope", "check", saved if options.file == "-" else options.file]
        puzzle = self._investigation.own.puzzle.id
        words += terminal.flags(options) or ["--puzzle", puzzle] * (options.file == "-")
        words += ["--only", saved, *(["--part", str(options.part)] if options.part else [])]
        for part, number in options.pick or ():
            words += ["--pick", f"{part}={'none' if number is None else number}"]
        words += ["--", *options.command]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
