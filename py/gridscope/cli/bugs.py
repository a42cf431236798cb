"""diagnose and compare. Each returns 0 if the solution holds up, and 1 if it differs."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from ..checking import diagnose as diagnosing
from ..checking.compare import judge_for
from ..checking.difference import Difference
from ..checking.examples import example_pack
from ..checking.judges import Comparison
from ..checking.logs import LogError
from ..model.problem import typed_answer
from ..model.timeline import Cursor
from ..solved import Solved
from . import terminal
from .commands import chosen_part, with_chosen_run
from .terminal import Meter, UsageError, say


def diagnose(options: Namespace) -> int:
    solved = terminal.load(options)
    part = chosen_part(solved, options)
    if (right := solved.answer(part)) is None:
        raise UsageError(f"There is no answer to part {part} to hold yours against.")
    try:
        answer = typed_answer(options.answer, like=right)
    except ValueError as error:
        raise UsageError(f"--answer: {error}") from None
    diagnosis = terminal.work(diagnosing.diagnose(solved, part, answer))
    if options.json:
        mistakes = [
            {
                "id": match.mistake.id,
                "step": match.departure.step if match.departure else None,
                "title": match.title(),
                "example": match.example.text if match.example else None,
                "part": match.part,
                "chance": round(match.chance, 4),
            }
            for match in diagnosis.matches
        ]
        terminal.print_json(correct=diagnosis.correct, mistakes=mistakes)
        return int(not diagnosis.correct)
    say(diagnosis.summary(options.hide_answers))
    for match in diagnosis.matches:
        say(f"{match.mistake.id}: {match.title()}. {match.mistake.advice}")
        say(match.weight())
        if match.departure:
            say(match.where(solved))
            subject = terminal.work(match.subject(solved))
            _side_by_side(subject, match.part, match.departure, "with the mistake")
        if match.example:
            say(f"A small input that exposes it. {match.example.describe()}")
            print(match.example.text)
    if diagnosis.in_doubt:
        file = "FILE" if options.file == "-" else options.file
        say("Your program can tell more than its answer. Put its command at the end of this:")
        print("    gridscope check", file, *terminal.flags(options), f"--part {part} -- COMMAND\n")
    if diagnosis.needs_pack:
        say("Or try it on these small inputs. Each exposes one mistake.")
        for example in terminal.work(example_pack(solved.puzzle, part)):
            say(f"{example.mistake.title}. {example.describe()}")
            print(example.text)
    return int(not diagnosis.correct)


def compare(options: Namespace) -> int:
    if options.file == options.log == "-":
        raise UsageError("Only one of FILE and LOG can be standard input.")
    solved = terminal.load(options)
    part = chosen_part(solved, options)
    solved = with_chosen_run(solved, part, options)
    difference, summary = _compared(solved, part, options.log)
    if difference and options.part is None:
        difference, summary = _as_another_part(solved, part, options.log) or (difference, summary)
    if options.json:
        terminal.print_json(first_difference=difference and difference.step, summary=summary)
    else:
        say(summary)
        if difference:
            _side_by_side(solved, part, difference, "yours")
    return int(difference is not None)


def _compared(solved: Solved, part: int, log: str) -> Comparison:
    judge = judge_for(solved, part)
    try:
        with Meter() as meter:
            for text in terminal.pieces(log):
                meter.run(judge.feed(text))
                if judge.done:
                    break
            return meter.run(judge.result())
    except LogError as error:
        raise UsageError(f"{terminal.display_name(log)}: {error}") from None


def _as_another_part(solved: Solved, part: int, log: str) -> Comparison | None:
    """Where parts share their ground, a right log of one looks like a wrong one of the other."""
    can_be_read_again = log != "-" and Path(log).is_file()
    for other in sorted(solved.outcomes.keys() - {part}) if can_be_read_again else ():
        with suppress(UsageError):
            difference, summary = _compared(solved, other, log)
            if not difference:
                taken = f"This log fits part {other}. If it is for part {part}, add --part {part}."
                return Comparison(None, f"{taken} {summary}")
    return None


def _side_by_side(solved: Solved, part: int, difference: Difference, theirs: str) -> None:
    moment = terminal.work(Cursor(solved.timeline(part)).moment(difference.step))
    say(moment.sentence())
    print(f"{difference.as_text(theirs)}\n({difference.where()})\n")
