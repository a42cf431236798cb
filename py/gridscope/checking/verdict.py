"""What an investigation found, in words: what is wrong, and what was and was not tried."""

from typing import NamedTuple

from ..puzzles.protocol import Puzzle
from ..puzzles.words import counted, listed
from .investigation import Failure, Findings

_OWN_INPUT = {
    "untried": "Your own input was not tried.",
    "running": "Your own input was stopped before it finished, so it is not judged.",
    "passed": "It is right on your own input.",
    "failed": "It fails on your own input.",
    "unfinished": "On your own input it did not finish. It may only be slow.",
    "unsuitable": "Your own input was not tried: it is not in the form that solutions expect.",
    "unusual": "It fails on your own input, which is not held against it: real inputs are {}.",
}


class Verdict(NamedTuple):
    kind: str  # right, wrong, crashed or timeout
    headline: str
    lines: list[str]
    detail: str = ""  # their traceback or output, verbatim
    counterexample: str | None = None
    part: int | None = None


def verdict(found: Findings, puzzle: Puzzle) -> Verdict:
    if found.failure:
        return _failed(found, found.failure, puzzle)
    if found.picks and (found.passed or found.own == "passed"):
        parts = listed([str(part) for part in found.picks])
        headline = f"No fault found in part{'s' * (len(found.picks) > 1)} {parts}"
        return Verdict("right", headline, _coverage(found, puzzle))
    if not found.complete:
        return Verdict("timeout", "Stopped before anything could be judged", [])
    cause = (
        "It printed the same numbers for every input, or none that could be the answer asked for. "
        "Does it read the input that it is given, and print its answer?"
    )
    return Verdict(
        "crashed", "No answer found", [cause], found.sample.output if found.sample else ""
    )


def _failed(found: Findings, failure: Failure, puzzle: Puzzle) -> Verdict:
    run, lines, detail = failure.trial.run, [], ""
    if failure.kind == "wrong":
        answer = found.picks[failure.part].read(run)
        expected = failure.trial.solved.answer(failure.part)
        headline = f"Part {failure.part} is wrong"
        printed = "no answer" if answer is None else answer
        lines.append(f"On the failing input the answer is {expected}, and it printed {printed}.")
        for index, mistake in enumerate(found.mistakes):
            lead = "They fit another equally well" if index else "Its answers fit a known mistake"
            lines.append(f"{lead}. {mistake.title}. {mistake.explanation}")
    elif failure.kind == "crashed":
        headline, detail = "It crashed", run.error
    elif run.ending == "flooded":
        headline, detail = "It was stopped for printing too much", run.output[-600:]
    else:
        headline = f"It did not finish within {run.seconds:.0f} seconds"
        if found.own != "unfinished":
            steps = failure.trial.solved.outcomes[failure.part].answer_step
            needed = counted(steps, puzzle.step_name)
            lines.append(f"That input takes only {needed}. {puzzle.clinic().if_endless}")
    if not found.complete:
        lines.append("The search was stopped early, so there may be a smaller failing input.")
    elif not found.confirmed and failure.kind == "wrong":
        lines.append("It did not fail the same way twice on one input, so none is shown.")
    counterexample = failure.trial.text if found.confirmed else None
    lines += _coverage(found, puzzle)
    return Verdict(failure.kind, headline, lines, detail, counterexample, failure.part)


def _coverage(found: Findings, puzzle: Puzzle) -> list[str]:
    small = f"It passed {counted(found.passed, 'generated input')}"
    if found.size_bound:
        small = "It fails on small inputs, which were set aside: it seems to count on a real one"
    own = _OWN_INPUT[found.own].format(puzzle.clinic().guarantees)
    lines = [f"{small}. {own} {counted(found.runs, 'run')} in all."]
    if found.sample and found.picks:
        taken = [
            f"part {part} is {place.describe(found.sample)}" for part, place in found.picks.items()
        ]
        unjudged = [str(part) for part in puzzle.meanings if part not in found.picks]
        lines.append(
            f"Numbers taken from its output: {'; '.join(taken)}."
            + (
                f" Part {listed(unjudged)} was not judged: no number is clearly its answer."
                if unjudged
                else ""
            )
        )
    return lines
