"""How well the state of other people's programs is followed. See docs/following.md.

    python -m tests.benchmarks.following FOLDER [BUGS_EACH] [PUZZLE[/AUTHOR] ...]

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
from gridscope.checking.program import investigation
from gridscope.checking.program.investigation import Investigation
from gridscope.checking.program.trials import AwaitOwn, next_request
from gridscope.checking.program.verdict import verdict
from gridscope.checking.sandbox import packages
from gridscope.checking.tracing import trace
from gridscope.checking.tracing.following import Follower
from gridscope.checking.tracing.inquiry import Inquiry
from gridscope.checking.tracing.layers import RightLayers, TheirLayer
from gridscope.checking.tracing.placing import laid_anew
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
PACKAGES = ("numpy", "tqdm")  # that a program may import, if they are installed
MOST_RUNS = 25  # of a check, after which it stops cutting the failing input down
SLOWEST = 1.5  # seconds on a small input, beyond which no bugs are planted in a program
MOST_TRIES = 30  # slips that are tried, to find those that give a wrong answer and do not crash


class Program:
    def __init__(self, code, puzzle, setup=None, seconds=30, end="\n"):
        self.end = end  # of its input, as some programs cannot read a last line break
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
        yield node.lineno, ast.unparse(tree)
        setattr(node, name, right)


def follow_right(program, own):
    """For each part: where its state is, and whether any input shows a false wrong step."""
    check = Investigation(own, own.text().encode())
    program.drive(check._calibrate(), check)
    evidence, parts = check.evidence, {}
    for part in evidence.judged:
        right = [trial for trial in evidence.mild if evidence.result(trial, part) == "right"]
        if right and not own.outcomes[part].found:
            inquiry, accounts = Inquiry(evidence, part, check._traced), []

            def search(inquiry=inquiry, accounts=accounts, right=right):
                for trial in right:
                    accounts.append((yield from inquiry.account_of(trial)))

            program.drive(search(), check)
            is_followed = all(each.board and not each.difference for each in accounts)
            lead = inquiry._lead if is_followed else None
            parts[part] = lead, any(each.difference for each in accounts)
    return parts, max(trial.execution.seconds for trial in evidence.mild)


def true_steps(right, wrong, lead, case, part):
    """Those of the first turn after which the two programs' pieces differ; None if none is.

    The right program shows where its pieces are. The plain rule only numbers its turns.
    """
    ours, start = RightLayers(case.solved, part, keeps=False), lead.start.step(case.solved)

    def take_of(program):
        text = program.run(case.data, plan=trace.plan(lead.loop, lead.variables, 10)).trace
        return lead.take_in(finish(trace.read_trace(text)).loops[lead.loop])

    def states(take):
        theirs = [TheirLayer(layer, take, ours) for layer in layers]
        for count, turn in enumerate([trace.Turn(0, {}, False), *take.turns]):
            step = min(start + count * lead.pace.stride, ours.last_step)
            for layer in theirs:
                layer.take(turn)
            yield [finish(layer.seen_at(step)) for layer in theirs]

    def step_after(turns):
        if lead.pace.keeps_count:
            return start + turns * lead.pace.stride
        follower = Follower(good._replace(turns=good.turns[:turns]), layers, ours, lead.pace)
        return finish(follower.follow(start, True)).reach

    good, bad = take_of(right), take_of(wrong)
    if not (good and bad):
        return None
    layers = finish(laid_anew(lead.layers, good, ours, start))
    pairs = enumerate(zip(states(good), states(bad), strict=False))
    if (turns := next((n for n, (one, other) in pairs if one != other), None)) is None:
        return None
    first = step_after(turns - 1) + 1 if turns else start
    return range(first, max(first, step_after(turns)) + 1) if first <= ours.last_step else None


def plant_bugs(code, right, own, leads, count, seconds):
    """Each bug's line, the step that is named, the truth, and the words."""
    puzzle, others = own.puzzle, filter(None, map(finish, cases.mild_cases(own.puzzle)))
    texts = [case.text().encode() for case in islice(others, 3)]
    outputs = [right.run(text).output for text in texts]
    for line, mutant in islice(slipped(code, Random(code)), MOST_TRIES if count else 0):
        wrong = Program(mutant, puzzle, right.setup, 0.5 + 3 * seconds, right.end)
        runs = zip(map(wrong.run, texts), outputs, strict=True)
        first = next((a for a, b in runs if a.ending != "finished" or a.output != b), None)
        if not first or first.ending != "finished":
            continue
        check = Investigation(own, own.text().encode())
        wrong.drive(check.steps(), check)
        result = verdict(check, "it")
        lead, _ = leads.get(result.faulty_part, (None, None))
        if result.kind != "wrong" or not result.counterexample or not lead:
            continue
        account, said = result.account, "not followed"
        if account and account.board:
            said = account.difference and account.difference.step
        truth = true_steps(right, wrong, lead, result.counterexample, result.faulty_part)
        yield mutant.split("\n")[line - 1].strip(), said, truth, account and account.words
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
        found = {part: lead and lead.variables for part, (lead, _) in leads.items()}
        alarms = [f"ACCUSED in part {part}" for part, (_, alarm) in leads.items() if alarm]
        print(name, found or "gives no right answer", *alarms, f"{seconds:.1f} s", flush=True)
        tally.update({"programs": bool(leads), "followed": any(found.values())})
        tally.update({"parts": len(found), "parts followed": sum(map(bool, found.values()))})
        tally["accused"] += bool(alarms)
        count = int(bugs_each) * (any(found.values()) and seconds < SLOWEST)
        for line, said, truth, words in plant_bugs(code, right, own, leads, count, seconds):
            is_exact = said in (truth or [None])
            print(f"    said {said}, truth {truth}: {line}", flush=True)
            if not is_exact:
                print(f"        MISSED. {words}")
            kind = "wrong steps" if truth else "right steps"
            tally.update({kind: 1, f"{kind}, exact": is_exact})
            tally["bugs not followed"] += said == "not followed"
    print(dict(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
