"""How well the state of other people's programs is followed. See docs/following.md.

    python -m tests.benchmarks.following FOLDER [BUGS_EACH] [PUZZLE[/AUTHOR] ...]

FOLDER holds right programs, as PUZZLE/AUTHOR/solution.py. Read them first: they are run here.
"""

import ast
import os
import signal
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, islice
from math import inf
from operator import itemgetter
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple

from gridscope.checking import cases, sandbox
from gridscope.checking.program import investigation
from gridscope.checking.program.investigation import Investigation
from gridscope.checking.program.trials import AwaitOwn, next_request
from gridscope.checking.program.verdict import verdict
from gridscope.checking.sandbox import packages
from gridscope.checking.tracing import ends, trace
from gridscope.checking.tracing.end_boards import EndBoard, LastBoard
from gridscope.checking.tracing.following import Follower
from gridscope.checking.tracing.inquiry import Inquiry
from gridscope.checking.tracing.layers import RightLayers, TheirLayer, moved
from gridscope.checking.tracing.lead import Lead
from gridscope.checking.tracing.placing import laid_anew
from gridscope.checking.tracing.spread import Holder
from gridscope.model.grid import ahead
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles import ENTRIES

SLIPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
DRAW = os.environ.get("DRAW", "")  # any other text plants other bugs
PACKAGES = ("numpy", "tqdm")  # that a program may import, if they are installed
MOST_RUNS = 25  # of a check, after which it stops cutting the failing input down
SLOWEST = 1.5  # seconds on a small input, beyond which no bugs are planted in a program
MOST_TRIES = 30  # slips that are tried, to find those that give a wrong answer and do not crash


def interrupt(_, frame):
    """Only the program itself, and not our reading of how it ended."""
    if frame.f_code.co_filename.endswith("solution.py"):
        raise KeyboardInterrupt


class Program:
    def __init__(self, code, puzzle, setup=None, seconds=10, end="\n"):
        self.end = end  # of its input, as some programs cannot read a last line break
        self.program = sandbox.Program(code, {}, (), puzzle.examples[0].make())
        self.setup, self.seconds = setup or self._timed(sandbox.rehearse, self.program), seconds

    def _timed(self, action, *arguments, seconds=5):
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds, 0.01)
        try:
            return action(*arguments)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def run(self, data, answers=(), plan=""):
        arguments = (
            self.program,
            self.setup,
            data.decode().rstrip("\n") + self.end,
            10**8,
            answers,
            plan,
        )
        started, seconds = perf_counter(), self.seconds + 10 * bool(plan)
        execution = self._timed(sandbox.run, *arguments, seconds=seconds)
        return execution._replace(seconds=perf_counter() - started)

    def drive(self, search, check):
        execution = None
        while request := finish(next_request(search, execution)):
            asked = check.own_request if isinstance(request, AwaitOwn) else request
            execution = self.run(asked.data, asked.answers, asked.plan)
            if isinstance(request, AwaitOwn):
                execution = check.own_finished(execution)


def slipped(code, random):
    """The program with one operator or small number changed, in a random order."""
    tree, slips = ast.parse(code), []
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign) and type(node.op) in SLIPS:
            slips.append((node, "op", SLIPS[type(node.op)]()))
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SLIPS:
            slips.append((node, "ops", [SLIPS[type(node.ops[0])](), *node.ops[1:]]))
        elif isinstance(node, ast.Constant) and type(node.value) is int and node.value < 10:
            slips.append((node, "value", node.value + 1))
    for node, name, value in random.sample(slips, len(slips)):
        right = getattr(node, name)
        setattr(node, name, value)
        if "open(1)" not in (mutant := ast.unparse(tree)):  # That would close our own output.
            yield node.lineno, mutant
        setattr(node, name, right)


class State(NamedTuple):
    """Of a right program, in one part."""

    is_followed: bool = False
    is_accused: bool = False
    lead: Lead | None = None
    holders: Sequence[Holder] = ()

    def variables(self):
        at_end = [f"{holder.variable} at the end" for holder in self.holders]
        return (self.lead.variables if self.lead else at_end) if self.is_followed else None


def follow_right(program, own):
    """For each right part: where its state is, and whether any input shows a false wrong step."""
    check = Investigation(own, own.text().encode())
    program.drive(check._calibrate(), check)
    evidence, parts = check.evidence, {}
    for part in evidence.judged:
        right = [trial for trial in evidence.mild if evidence.result(trial, part) == "right"]
        is_ever_wrong = any(evidence.result(trial, part) == "wrong" for trial in evidence.mild)
        if right and not (is_ever_wrong or own.outcomes[part].found):
            inquiry, accounts, holders = Inquiry(evidence, part, check._traced), [], []

            def search(inquiry=inquiry, accounts=accounts, holders=holders, right=right):
                for trial in right:
                    accounts.append((yield from inquiry.account_of(trial)))
                if inquiry.by_ends.holders:
                    holders.extend(inquiry.by_ends.holders[0])

            program.drive(search(), check)
            is_followed = all(each.board and not each.difference for each in accounts)
            is_accused = any(each.difference for each in accounts)
            parts[part] = State(is_followed, is_accused, inquiry.by_steps.lead, holders)
    return parts, max(trial.execution.seconds for trial in evidence.mild)


def true_steps(right, wrong, lead, compared, case, part):
    """Those of the first turn after which the two programs' pieces differ; None if none is.

    Where it only stops too soon or too late, to name that step is as true as to blame the stopping.
    The right program shows where its pieces are. The plain rule only numbers its turns.
    """
    ours, start = RightLayers(case.solved, part, keeps=False), lead.start.step(case.solved)

    def loop_of(program):
        text = program.run(case.data, plan=trace.plan(lead.loop, lead.variables, 10)).trace
        return finish(trace.read_trace(text)).loops[lead.loop]

    def states(take, layers):
        theirs = [TheirLayer(layer, take, ours) for layer in layers]
        # On endless ground it does not matter where a program puts its first cell.
        is_free = ours.puzzle.look.is_endless and len(theirs[0].cells) == 1
        shift = ahead((0, 0), min(theirs[0].cells), -1) if is_free else (0, 0)
        for count, turn in enumerate([trace.Turn(0, {}, False), *take.turns]):
            step = min(start + count * lead.pace.stride, ours.last_step)
            for layer in theirs:
                layer.take(turn)
            yield [moved(finish(layer.seen_at(step)), shift) for layer in theirs]

    def changes(take, layers):
        """Each state with the turns before it. Where turns are not steps, only the new ones."""
        numbered = enumerate(states(take, layers))
        if lead.pace.keeps_count:
            return numbered
        return (next(same) for _, same in groupby(numbered, itemgetter(1)))

    def step_after(turns):
        is_counted = lead.pace.keeps_count and not ours.puzzle.printing.turns_on_spot
        counted = start + turns * lead.pace.stride if is_counted else inf
        if is_counted and not ours.puzzle.printing.pile:  # A grain may be lost.
            return counted
        follower = Follower(good._replace(turns=good.turns[:turns]), layers, ours, lead.pace)
        leaves_early = loop.leaves_early or not ours.puzzle.printing.turns_on_spot
        return min(counted, finish(follower.follow(start, leaves_early)).reach)

    good, bad = lead.take_in(loop := loop_of(right)), lead.take_in(loop_of(wrong))
    if not (good and bad and bad.turns):
        return None
    layers = finish(laid_anew(lead.layers, good, ours, start))
    # What was compared in the wrong program counts too, where the right one keeps its state there.
    more = [each for each in compared if each.variable in lead.variables]
    more = [each for each in more if each.role == "fixed" or each.label == each.glyphs]
    good_states, bad_states = changes(good, layers + more), changes(bad, layers + more)
    if ours.puzzle.look.hero and not (lead.pace.keeps_count or bad.turns[-1].changes):
        bad_states = chain(bad_states, [(0, None)])  # Its last move may be one that it missed.
    pairs = zip(good_states, bad_states, strict=False)
    if (turns := next((n for (n, one), (_, other) in pairs if one != other), None)) is None:
        return [None, step_after(len(good.turns)) + 1] if len(bad.turns) > len(good.turns) else None
    first = step_after(turns - 1) + 1 if turns else start
    if first > ours.last_step:
        return None
    steps = range(first, max(first, step_after(turns)) + 1)
    only_stops = turns == len(bad.turns) < len(good.turns) and not bad.turns[-1].changes
    return [None, *steps] if only_stops else steps


def reads_right(right, lead, case, part):
    """Whether the right program, read in this way, moves as the plain rule does."""
    text = right.run(case.data, plan=trace.plan(lead.loop, lead.variables, 10)).trace
    loop = finish(trace.read_trace(text)).loops.get(lead.loop)
    if not (take := loop and lead.take_in(loop)):
        return False
    ours, start = RightLayers(case.solved, part, keeps=False), lead.start.step(case.solved)
    follower = Follower(take, finish(laid_anew(lead.layers, take, ours, start)), ours, lead.pace)
    followed = finish(follower.follow(start, loop.leaves_early))
    return followed.changes > 0 and (not followed.wrong or followed.wrong.step >= ours.last_step)


def true_end(right, wrong, holders, case, part):
    """The cells in which the two programs' ends differ."""
    cells = []
    for program in (right, wrong):
        text = program.run(case.data, plan=ends.plan_for(holders)).trace
        found = finish(ends.mismatches(finish(trace.read_trace(text)), holders, case.solved, part))
        cells.append({cell for each in found for cell in each.lacking | each.extra})
    return cells[0] ^ cells[1]


def judged(check, right, wrong, states, case, part):
    """The kind of bug, whether the account of it is exact, and what was said and is true."""
    account, lead, state = check.account, check._inquiry(part).by_steps.lead, states[part]
    board = account and account.board
    if state.lead and not isinstance(board, EndBoard | LastBoard):
        said = (account.difference and account.difference.step) if board else "not followed"
        compared, truth = lead.layers if lead else [], None
        for each in (state.lead.start.earlier_part, part):  # A part may go on from another's end.
            if not truth and (known := states.get(each, State()).lead):
                truth = true_steps(right, wrong, known, compared, case, each)
        for one in (lead._replace(layers=[each]) for each in compared if each.role == "whole"):
            # A way in which the wrong program was read counts if it holds for the right one.
            holds = reads_right(right, one, case, part)
            also = holds and true_steps(right, wrong, one, [], case, part)
            if isinstance(also, range) and (not isinstance(truth, range) or also[0] < truth[0]):
                truth = also
        kind = "wrong steps" if isinstance(truth, range) else "right steps"
        return kind, said in (truth or [None]), said, truth
    last = case.solved.outcomes[part].answer_step
    frame = finish(Cursor(case.solved.timeline(part)).frame(last))
    said = set(frame.differing(board.frame(last, frame) or frame)) if board else None
    # Where each part has a variable of its own, both are right in the right program.
    used = {(*each.holder[:2], each.holder.variable) for each in getattr(board, "_found", ())}
    same = [each for each in state.holders if (*each[:2], each.variable) in used]
    holders = same if len(same) == len(used) > 0 else [*state.holders]
    for found in getattr(board, "_found", ()):  # The right run may have had no still water.
        holders += [found.holder] * all(each.glyphs != found.holder.glyphs for each in holders)
    truth = true_end(right, wrong, holders, case, part)
    kind = "wrong ends" if truth else "right steps"
    return kind, said == truth, f"{len(said or ())} cells", len(truth)


def plant_bugs(code, right, own, leads, count, seconds):
    """Each bug's line, its account, and how that is judged."""
    puzzle, others = own.puzzle, filter(None, map(finish, cases.mild_cases(own.puzzle)))
    texts = [case.text().encode() for case in islice(others, 3)]
    outputs = [right.run(text).output for text in texts]
    for line, mutant in islice(slipped(code, Random(code + DRAW)), MOST_TRIES if count else 0):
        wrong = Program(mutant, puzzle, right.setup, 0.5 + 3 * seconds, right.end)
        runs = zip(map(wrong.run, texts), outputs, strict=True)
        first = next((a for a, b in runs if a.ending != "finished" or a.output != b), None)
        if not first or first.ending != "finished":
            continue
        check = Investigation(own, own.text().encode())
        wrong.drive(check.steps(), check)
        result = verdict(check, "it")
        account, case, part = result.account, result.counterexample, result.faulty_part
        if result.kind != "wrong" or not case or not leads.get(part, State()).is_followed:
            continue
        if str(case.solved.outcomes[part].answer) not in right.run(case.data).output:
            continue  # The program had a bug of its own, so it cannot show the truth.
        slip = mutant.split("\n")[line - 1].strip()
        is_ever_right = check.evidence.passes(part, check.evidence.generated) > 0
        yield slip, account, is_ever_right, judged(check, right, wrong, leads, case, part)
        if not (count := count - 1):
            return


def main(folder, bugs_each="2", *names):
    tally = Counter(programs=0)
    investigation._MOST_RUNS = MOST_RUNS
    for path in sorted(Path(folder).glob("*/*/solution.py")):
        name = "/".join(path.parts[-3:-1])
        if names and not name.startswith(names):
            continue
        puzzle = ENTRIES[path.parts[-3]].load()
        code = ast.unparse(ast.parse(path.read_text("utf-8")))  # so that a slip moves no line
        packages.load(packages.imported_by([code], [], PACKAGES))
        own = next(filter(None, map(finish, cases.mild_cases(puzzle))))
        for end in ("\n", ""):
            leads, seconds = follow_right(right := Program(code, puzzle, end=end), own)
            if leads:
                break
        found = {part: state.variables() for part, state in leads.items()}
        alarms = [f"ACCUSED in part {part}" for part, state in leads.items() if state.is_accused]
        print(name, found or "is not right", *alarms, f"{seconds:.1f} s", flush=True)
        tally.update({"programs": bool(leads), "followed": any(found.values())})
        tally.update({"parts": len(found), "parts followed": sum(map(bool, found.values()))})
        tally["accused"] += bool(alarms)
        count = int(bugs_each) * (any(found.values()) and seconds < SLOWEST)
        bugs = plant_bugs(code, right, own, leads, count, seconds)
        for line, account, is_ever_right, judgement in bugs:
            kind, is_exact, said, truth = judgement
            print(f"    said {said}, truth {truth}: {line}", flush=True)
            if not is_exact:
                print(f"        MISSED. {account and account.words}")
            for each in [kind, f"{kind}, ever right"][: 1 + is_ever_right]:
                tally.update({each: 1, f"{each}, exact": is_exact})
            tally["bugs not followed"] += not (account and account.board)
    print(dict(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
