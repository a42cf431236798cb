"""What a check found, in words: each part's status, the input that shows a fault, and its cause."""

from typing import Literal, NamedTuple

from ...model.tasks import finish
from ...model.timeline import Cursor
from ...model.words import capitalised, counted, listed
from ..tracing.account import Account, lines_that_ran
from . import picking
from .investigation import Investigation
from .judging import Fault
from .picking import Place, Sign
from .transcript import Number
from .trials import REAL_SIZE, Trial

Status = Literal["right", "wrong", "not judged"]
Kind = Literal["right", "wrong", "crashed", "timeout", "unclear"]

_LAST_LINES = 12  # of a program's output


class Block(NamedTuple):
    """A paragraph, with what it introduces: a program's output, a grid, or the failing input."""

    text: str
    verbatim: str = ""
    is_input: bool = False
    account: Account | None = None  # the traced run that it tells of


class PartVerdict(NamedTuple):
    part: int
    status: Status
    reason: str


class Verdict(NamedTuple):
    kind: Kind
    headline: str
    subject: str
    parts: list[PartVerdict]
    blocks: list[Block]
    own_input: Block  # the one of them that says how the user's own input fared
    counterexample: Trial | None
    faulty_part: int | None
    choices: dict[Place, Number]  # the numbers of one run, to choose the answers from
    unclear: list[int]  # the parts for which the user should
    account: Account | None  # of the program's steps on the counterexample

    def text(self) -> str:
        parts = "\n".join(f"Part {part}: {status}. {reason}" for part, status, reason in self.parts)
        blocks = [f"{b.text}\n{b.verbatim}".strip("\n") for b in self.blocks if not b.is_input]
        return "\n".join([self.headline, self.subject, parts, *blocks])


def verdict(check: Investigation, input_title: str, hide_own_answers: bool = False) -> Verdict:
    evidence, puzzle = check.evidence, check.own.puzzle
    # A fault that the user's own input may yet excuse is shown, but as no more than a suspicion.
    fault = check.fault if check.fault and evidence.fault(check.fault.trial) else None
    fault = fault or (None if check.only_case else next(iter(evidence.faults()), None))
    sure = fault is not None and (check.is_certain or not check.own_is_running)
    unclear = [p for p, pick in evidence.picks.items() if pick.sign == Sign.CONCEIVABLE]
    unclear += [p for p, c in evidence.chosen.items() if c is not None and p not in evidence.picks]
    parts = [_part(check, part, fault, sure, part in unclear) for part in puzzle.part_numbers]
    kind, headline = _headline(check, fault, sure, parts, unclear)
    shown = fault if fault and fault is check.fault and _blames_input(check, fault) else None
    own_input = Block(_own_input(check, hide_own_answers))
    account = check.account if shown else None
    is_followed = account is not None and account.difference is not None
    blocks = [
        *(
            _evidence(check, fault, shown is not None, hide_own_answers, is_followed)
            if fault
            else []
        ),
        *_steps(account),
        *([] if check.only_case else [own_input]),
        *_steps(check.own_account if check.own_account is not account else None),
        *_causes(check, fault),
    ]
    if fault and not (check.complete or check.confirmed):
        blocks.append(Block("The check was stopped before a failing input was confirmed."))
    offered = picking.run_to_show(evidence.generated + ([evidence.own] if evidence.own else []))
    return Verdict(
        kind,
        headline,
        f"{puzzle.name} ({puzzle.id}), with {input_title}. {counted(check.runs, 'run')}.",
        parts,
        blocks,
        own_input,
        shown.trial if shown else None,
        fault.part if fault else None,
        picking.choices(offered.execution) if offered else {},
        unclear if kind == "unclear" else [],
        account,
    )


def _blames_input(check: Investigation, fault: Fault) -> bool:
    """A program that crashes on everything is not shown up by any one input."""
    ran_well = any(trial.execution.ending == "finished" for trial in check.evidence.generated)
    if fault.kind == "timeout":
        return check.confirmed and fault.trial is not check.evidence.own
    return check.confirmed and (fault.kind == "wrong" or ran_well or bool(check.only_case))


def _headline(
    check: Investigation,
    fault: Fault | None,
    sure: bool,
    parts: list[PartVerdict],
    unclear: list[int],
) -> tuple[Kind, str]:
    right = [str(part.part) for part in parts if part.status == "right"]
    wrong = [str(part.part) for part in parts if part.status == "wrong"]
    if fault and wrong:
        return "wrong", _parts_are(wrong, "wrong")
    if fault:
        execution = fault.trial.execution
        what = {
            "finished": f"Part {fault.part} is wrong",
            "crashed": "It crashed",
            "timeout": f"It did not finish within {counted(round(execution.seconds), 'second')}",
            "flooded": "It was stopped for printing too much",
        }["finished" if fault.kind == "wrong" else execution.ending]
        return fault.kind, what if sure else f"{what} on a small input"
    if not check.complete:
        found = "with no fault found so far" if right else "before anything could be judged"
        return "right" if right else "timeout", f"Stopped {found}"
    if unclear:
        return "unclear", f"Which number is the answer to part {listed(list(map(str, unclear)))}?"
    if right:
        skipped = [str(p.part) for p in parts if p.status == "not judged"]
        headline = _parts_are(right, "right on that input" if check.only_case else "right")
        return "right", headline + (f"; part {listed(skipped)} was not judged" if skipped else "")
    if check.evidence.ignores_input():
        return "crashed", "It ignores the input that it is given"
    return "crashed", "No answer found"


def _parts_are(parts: list[str], what: str) -> str:
    return f"Parts {listed(parts)} are {what}" if parts[1:] else f"Part {parts[0]} is {what}"


def _part(
    check: Investigation, part: int, fault: Fault | None, sure: bool, unclear: bool
) -> PartVerdict:
    evidence, own = check.evidence, check.evidence.own
    if part not in evidence.judged:
        return PartVerdict(part, "not judged", _why_not_judged(check, part, fault, unclear))
    trials = [check.only_case] if check.only_case else evidence.generated
    if evidence.counts_on_own(part):
        fails = (
            f"{len(evidence.mild) - evidence.passes(part, evidence.mild)} of {len(evidence.mild)}"
        )
        reason = (
            f"On your input alone. It fails {fails} generated inputs, which is a fault unless it "
            "has something of yours built in, such as the size."
        )
        return PartVerdict(part, "right", reason)
    fair = trials + ([own] if own and evidence.own_is_fair else [])
    if any(evidence.result(trial, part) == "wrong" for trial in fair):
        if sure and (not check.own_is_running or (fault and fault.part == part)):
            return PartVerdict(part, "wrong", _wrong_on(check, part, trials))
        reason = "It fails small inputs, but might be made for one like yours."
        return PartVerdict(part, "not judged", reason)
    only_slow = fault and fault.kind == "timeout" and fault.trial is own
    # An input that was cut down for an earlier part may have no answer to this one.
    has_answer = fault and fault.trial.solved.answer(part) is not None
    if fault and has_answer and not only_slow and evidence.result(fault.trial, part) == "unknown":
        return PartVerdict(part, "not judged", _why_not_judged(check, part, fault, unclear))
    passes = evidence.passes(part, trials)
    on = [counted(passes, "input" if check.only_case else "generated input")] * bool(passes)
    on += ["on yours"] * bool(own and evidence.result(own, part) == "right")
    if not on:
        return PartVerdict(part, "not judged", "No run got as far as its answer.")
    return PartVerdict(part, "right", f"On {listed(on).removeprefix('on ')}.")


def _wrong_on(check: Investigation, part: int, trials: list[Trial]) -> str:
    evidence = check.evidence
    pick = evidence.picks[part]
    if pick.sign == Sign.LABELLED_CONSTANT:
        return "It prints the same number whatever the input. Is that part written yet?"
    wrong = sum(evidence.result(trial, part) == "wrong" for trial in trials)
    if evidence.only_own_tells(part):
        return "On your input. It needs one like it, so no other counts."
    if check.only_case or not wrong:
        return "On that input." if wrong else "On your input."
    return f"On {wrong} of {counted(len(trials), 'generated input')}."


def _why_not_judged(check: Investigation, part: int, fault: Fault | None, unclear: bool) -> str:
    evidence = check.evidence
    if part not in evidence.parts:
        return "It was not asked for."
    if evidence.chosen.get(part, True) is None:
        return "You said that it is not printed."
    if (
        fault
        and fault.kind != "wrong"
        and (part in evidence.judged or not evidence.runs_small_inputs)
    ):
        return f"The program {'crashed' if fault.kind == 'crashed' else 'was stopped'} before it."
    if evidence.ignores_input():
        return "The output does not depend on the input."
    if unclear:
        return "It is unclear which number is its answer."
    return "No number in the output looks like its answer."


def _evidence(
    check: Investigation, fault: Fault, show_input: bool, hide: bool, is_followed: bool
) -> list[Block]:
    """The input, the two answers, and the right ending, in the order that people ask for them."""
    solved, data, execution = fault.trial
    blocks = []
    if show_input and len(data) < REAL_SIZE:
        text = solved.text()
        blocks.append(Block("This input shows it:", text, is_input=True))
    elif show_input and fault.trial is not check.evidence.own:
        gist = solved.puzzle.shape.gist(solved.given)
        blocks.append(Block(f"A generated input of the real size shows it. {gist}".rstrip()))
    if fault.kind != "wrong":
        if execution.output.strip():
            blocks.append(Block("What it printed up to then:", _last_lines(execution.output)))
        if execution.error:
            lead = "The error:" if fault.kind == "crashed" else "Where it was when it was stopped:"
            blocks.append(Block(lead, execution.error.strip()))
        return blocks
    if not check.confirmed and check.complete:
        return [Block("It did not fail in the same way twice on one input, so none is shown.")]
    if fault.trial is check.evidence.own:
        return blocks if hide else [*blocks, _answers(check, fault.trial, fault.part)]
    blocks.append(_answers(check, fault.trial, fault.part))
    if len(data) < REAL_SIZE and not is_followed:
        step = solved.outcomes[fault.part].answer_step
        grid = solved.puzzle.shape.text_of(finish(Cursor(solved.timeline(fault.part)).frame(step)))
        lead = f"The right grid after {solved.puzzle.step_name} {step:,}:"
        blocks += [Block(lead, grid)] * (len(grid) < REAL_SIZE)
    return blocks


def _steps(account: Account | None) -> list[Block]:
    if not account or not account.words:
        return []
    blocks = [Block(account.words, account=account)]
    if difference := account.difference:
        cursor = Cursor(account.trial.solved.timeline(account.part))
        reason = finish(cursor.moment(difference.step)).sentence()
        blocks.append(Block(f"{reason} {difference.where()}:", difference.as_text("yours")))
    if account.look and account.look.lines:
        blocks.append(Block(f"That turn of the loop ran {lines_that_ran(account.look)}."))
    return blocks


def _answers(check: Investigation, trial: Trial, part: int) -> Block:
    printed = check.evidence.picks[part].place.read(trial.execution)
    expected = f"Part {part} should be {trial.solved.answer(part)}."
    if printed:
        return Block(f"{expected} Your program gives {printed.value}, in this line:", printed.line)
    return Block(f"{expected} Your program gives no answer.", _last_lines(trial.execution.output))


def _own_input(check: Investigation, hide: bool) -> str:
    evidence, own = check.evidence, check.evidence.own
    if not check.own_request:
        return "Your own input was not tried: it is not in the form that solutions expect."
    if not own:
        return "Your own input is not judged: its run had not ended."
    findings = []
    for part in evidence.judged:
        printed, result = evidence.picks[part].place.read(own.execution), evidence.result(own, part)
        if result == "wrong" and printed and not hide:
            findings.append(
                f"part {part} is wrong ({printed.value}, not {own.solved.answer(part)})"
            )
        elif result != "unknown":
            findings.append(f"part {part} is {result}")
    endings = {
        "crashed": "the program crashes",
        "timeout": f"the program was stopped after {own.execution.seconds:.0f} seconds, though it "
        "may only be slow",
        "flooded": "the program was stopped for printing too much",
    }
    findings += filter(None, [endings.get(own.execution.ending)])
    if not findings:
        right = [str(p) for p in evidence.parts if own.execution.prints(own.solved.answer(p))]
        findings = [f"it prints the right answer to part {listed(right)}"] if right else []
    text = f"On your own input, {listed(findings or ['it prints no right answer'])}."
    if own.execution.ending == "timeout":
        text += " On the command line, --timeout allows it longer."
    all_right = all(evidence.result(own, part) == "right" for part in evidence.judged)
    if not evidence.own_is_fair and not all_right:
        guarantees = own.solved.puzzle.probing().guarantees
        text += f" That is not held against it: a real input is {guarantees}."
    return text


def _causes(check: Investigation, fault: Fault | None) -> list[Block]:
    evidence, blocks = check.evidence, []
    if cure := check.cure:
        changes = [check.line_ends.changes_to(cure.line_ends)]
        changes += ["nothing but the puzzle's own lines, in plain UTF-8"] * cure.tidied
        blocks.append(
            Block(
                f"The cause is how the file is saved: with {listed(list(filter(None, changes)))}, "
                "the same input gets a right answer. Make the program's reading accept both."
            )
        )
    for index, mistake in enumerate(check.mistakes if fault and fault is check.fault else ()):
        lead = "They fit another equally well" if index else "Its answers fit a known mistake"
        blocks.append(Block(f"{lead}. {mistake.title}. {mistake.advice}"))
    run = fault.trial if fault else next(iter(evidence.mild), None)
    if run and run.execution.advice and (fault or not evidence.judged):
        blocks.append(Block(run.execution.advice))
    if evidence.set_aside:
        error = _last_lines(evidence.set_aside[0].execution.error, 3)
        inputs = capitalised(counted(len(evidence.set_aside), "small input"))
        blocks.append(Block(f"{inputs} broke it, but one as large as yours did not.", error))
    if run and not fault and not evidence.judged and check.complete:
        blocks.append(Block(_why_no_answer(check), _last_lines(run.execution.output)))
    return blocks


def _why_no_answer(check: Investigation) -> str:
    if check.evidence.ignores_input():
        return (
            "It printed the same numbers for every input. Does it read another file, such as an "
            "example or a piece of your input? Or is the input in its source, or compiled in? Make "
            "it read the one file, or give the command that builds and runs it. It printed:"
        )
    printed = "It printed:" if check.evidence.mild[0].execution.output.strip() else ""
    return f"Is it a solution to this puzzle, and does it print its answers? {printed}".strip()


def _last_lines(text: str, count: int = _LAST_LINES) -> str:
    return "\n".join(text.strip("\n").split("\n")[-count:])
