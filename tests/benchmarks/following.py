"""How well the state of other people's programs is followed. See docs/finding-your-bug.md.

    python -m tests.benchmarks.following FOLDER [BUGS_EACH] [PUZZLE ...]

FOLDER holds right programs, as PUZZLE/AUTHOR/solution.py. Read them first: they are run here.
"""

import ast
import signal
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random
from time import perf_counter

from gridscope.checking import cases, sandbox
from gridscope.checking.program.investigation import Investigation
from gridscope.checking.program.trials import AwaitOwn, next_request
from gridscope.checking.program.verdict import verdict
from gridscope.checking.tracing import trace
from gridscope.checking.tracing.inquiry import Inquiry
from gridscope.model.tasks import finish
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
MOST_TRIES = 14  # slips that are tried, to find those that give a wrong answer and do not crash


class Program:
    def __init__(self, code, puzzle, setup=None, seconds=20):
        self.program = sandbox.Program(code, {}, (), puzzle.examples[0].make())
        self.setup, self.seconds = setup or self._timed(sandbox.rehearse, self.program), seconds

    def _timed(self, action, *arguments, seconds=5):
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            return action(*arguments)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def run(self, data, answers=(), plan=""):
        arguments = self.program, self.setup, data.decode(), 10**8, answers, plan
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
        yield node.lineno, ast.unparse(tree)
        setattr(node, name, right)


def follow_right(program, own):
    """For each part: where its state is, and whether a further input shows a false wrong step."""
    check = Investigation(own, own.text().encode())
    program.drive(check._calibrate(), check)
    evidence, inquiries = check.evidence, {}
    for part in evidence.judged:
        right = [trial for trial in evidence.mild if evidence.result(trial, part) == "right"]
        if right and not own.outcomes[part].found:
            inquiry, accounts = Inquiry(evidence, part, check._traced), []

            def search(inquiry=inquiry, accounts=accounts, right=right):
                for trial in right:
                    accounts.append((yield from inquiry.account_of(trial)))

            program.drive(search(), check)
            inquiries[part] = inquiry._lead, any(account.difference for account in accounts)
    return inquiries, sum(trial.execution.seconds for trial in evidence.mild)


def true_step(right, wrong, lead, data):
    """The first turn after which the two programs' own variables differ; None if none is."""

    def states(program):
        text = program.run(data, plan=trace.plan(lead.loop, lead.variables)).trace
        loop = finish(trace.read_trace(text)).loops[lead.loop]
        for take in islice(loop.takes(lead.variables), lead.take, lead.take + 1):
            for turn in [trace.Turn(0, {}, False), *take.turns]:
                for name, cells in take.start.items():
                    trace.apply(cells, turn.changes.get(name, []))
                yield [set(layer.points(take.start[layer.variable])) for layer in lead.layers]

    pairs = enumerate(zip(states(right), states(wrong), strict=False))
    return next((n * lead.pace.stride for n, (one, other) in pairs if one != other), None)


def plant_bugs(code, right, own, leads, count, seconds):
    """What is said of each bug, and the truth."""
    puzzle, others = own.puzzle, filter(None, map(finish, cases.mild_cases(own.puzzle)))
    others = list(islice(others, 3))
    for line, mutant in islice(slipped(code, Random(code)), MOST_TRIES if count else 0):
        wrong = Program(mutant, puzzle, right.setup, 0.3 + seconds)
        runs = ((wrong.run(c.text().encode()), right.run(c.text().encode())) for c in others)
        first = next((a for a, b in runs if a.ending != "finished" or a.output != b.output), None)
        if not first or first.ending != "finished":
            continue
        check = Investigation(own, own.text().encode())
        wrong.drive(check.steps(), check)
        result = verdict(check, "it")
        lead, _ = leads.get(result.faulty_part, (None, None))
        if result.kind != "wrong" or not result.counterexample or not lead:
            continue
        if not lead.pace.keeps_count or lead.earlier_part:
            continue  # Its turns are not steps, so there is no independent truth.
        case, account = result.counterexample, result.account
        truth = true_step(right, wrong, lead, case.data)
        truth = (
            truth
            if (truth and truth <= case.solved.outcomes[result.faulty_part].answer_step)
            or truth == 0
            else None
        )
        said = "not followed"
        if account and account.board:
            said = account.difference and account.difference.step
        if said != truth:
            print(
                *set(mutant.split("\n")) - set(code.split("\n")), case.solved.text()[:200], sep="\n"
            )
            print(account and account.words)
        yield line, said, truth
        if not (count := count - 1):
            return


def main(folder, bugs_each="2", *puzzles):
    tally = Counter()
    for path in sorted(Path(folder).glob("*/*/solution.py")):
        puzzle = ENTRIES[path.parts[-3]].load()
        if puzzles and puzzle.id not in puzzles:
            continue
        code = ast.unparse(ast.parse(path.read_text("utf-8")))  # so that a slip moves no line
        own = next(filter(None, map(finish, cases.mild_cases(puzzle))))
        leads, seconds = follow_right(right := Program(code, puzzle), own)
        found = {part: lead and lead.variables for part, (lead, _) in leads.items()}
        alarms = [part for part, (_, alarm) in leads.items() if alarm]
        print(
            puzzle.id, path.parts[-2], found, *(["FALSE ALARM", alarms] * bool(alarms)), flush=True
        )
        tally.update({"programs": bool(leads), "followed": any(found.values())})
        tally.update({"parts": len(found), "parts followed": sum(map(bool, found.values()))})
        tally["false alarms"] += len(alarms)
        count = int(bugs_each) * any(found.values())
        for line, said, truth in plant_bugs(code, right, own, leads, count, seconds):
            print(f"    line {line}: said {said}, truth {truth}", flush=True)
            tally.update({"bugs": 1, "exact": said == truth})
    print(dict(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
