"""diagnose, compare and check. Each returns 0 if the solution holds up, and 1 if it differs."""

import io
import textwrap
from argparse import Namespace
from contextlib import suppress
from functools import partial

from ..checking import diagnose as diagnosing
from ..checking.compare import Comparer
from ..checking.difference import Difference
from ..checking.investigation import Investigation, next_request
from ..checking.logs import LogError
from ..checking.verdict import verdict
from ..puzzles.grid import Frame
from ..solved import Solved
from ..timeline import Cursor
from . import process, terminal
from .commands import chosen_part
from .terminal import Meter, UsageError


def diagnose(options: Namespace) -> int:
    solved = terminal.load(options.file)
    part = chosen_part(solved, options)
    diagnosis = terminal.work(diagnosing.diagnose(solved, part, options.answer))
    correct = diagnosis.answer == diagnosis.expected
    if options.json:
        mistakes = [
            {
                "id": match.mistake.id,
                "step": match.departure.step if match.departure else None,
                "title": match.title(),
                "example": match.example.text if match.example else None,
            }
            for match in diagnosis.matches
        ]
        terminal.print_json(correct=correct, mistakes=mistakes)
        return int(not correct)
    _say(diagnosis.summary())
    for match in diagnosis.matches:
        _say(f"{match.mistake.id}: {match.title()}. {match.mistake.explanation}")
        if match.departure:
            _say(f"It first goes wrong at {solved.puzzle.step_name} {match.departure.step:,}.")
            _side_by_side(solved, part, match.departure, "with the mistake")
        if match.example:
            _say(f"A small input that exposes it. {match.example.describe()}")
            print(match.example.text)
    if not correct and not diagnosis.matches:
        _say("Try your program on these inputs, or let `gridscope check` search for one.")
        for example in terminal.work(diagnosing.example_pack(solved.puzzle)):
            _say(f"{example.mistake.title}. {example.describe()}")
            print(example.text)
    return int(not correct)


def compare(options: Namespace) -> int:
    if options.file == options.log == "-":
        raise UsageError("Only one of FILE and LOG can be standard input.")
    solved = terminal.load(options.file)
    part = chosen_part(solved, options)
    comparer = Comparer(solved, part)
    try:
        with terminal.opened(options.log) as file, Meter() as meter:
            log = io.TextIOWrapper(file, "utf-8-sig", "replace")
            while not comparer.done and (text := log.read(1 << 18)):
                meter.run(comparer.feed(text))
            log.detach()
            difference, summary = meter.run(comparer.result())
    except LogError as error:
        raise UsageError(f"{terminal.display_name(options.log)}: {error}") from None
    if options.json:
        terminal.print_json(first_difference=difference and difference.step, summary=summary)
    else:
        _say(summary)
        if difference:
            _side_by_side(solved, part, difference, "yours")
    return int(difference is not None)


def check(options: Namespace) -> int:
    if not options.command:
        raise UsageError("Give the solution's command after --, as in: -- python solution.py")
    command, solved = process.resolved(options.command), terminal.load(options.file)
    investigation = Investigation(solved, options.part, seconds=options.timeout)
    search, run = investigation.steps(), None
    with suppress(KeyboardInterrupt), Meter() as meter:  # What is known by then is still reported.
        while request := meter.run(next_request(search, run)):
            meter.show(request.progress)
            run = process.run(command, request, partial(meter.show, request.progress))
    result = verdict(investigation.findings, solved.puzzle)
    if options.json:
        terminal.print_json(
            verdict=result.kind,
            counterexample=result.counterexample,
            runs=investigation.findings.runs,
            summary="\n".join(filter(None, [result.headline, result.detail, *result.lines])),
        )
    else:
        _say(f"{result.headline}.")
        if result.detail:
            print(result.detail.strip(), end="\n\n")
        for line in result.lines:
            _say(line)
        if result.counterexample:
            print(f"The failing input:\n\n{result.counterexample}", end="")
    return int(result.kind != "right") if investigation.findings.complete else terminal.INTERRUPTED


def _say(paragraph: str) -> None:
    print(textwrap.fill(paragraph, 88), end="\n\n")


def _side_by_side(solved: Solved, part: int, difference: Difference, theirs: str) -> None:
    moment = terminal.work(Cursor(solved.timeline(part)).moment(difference.step))
    _say(solved.scenario.explain(moment).sentence)
    excerpt = difference.excerpt()
    rect = excerpt.expected.rect
    marks = Frame.drawn(rect, ((cell, "x") for cell in excerpt.cells()))
    columns = {"expected": excerpt.expected, theirs: excerpt.theirs, "differences": marks}
    rows = zip(*([name, *frame.text().split()] for name, frame in columns.items()), strict=True)
    for row in rows:
        print("".join(text.ljust(max(rect.width, len(theirs)) + 3) for text in row).rstrip())
    print(f"(from row {rect.top}, column {rect.left})\n")
