"""A whole check of a Python program, within this process."""

import sys
from contextlib import contextmanager

from gridscope.checking import sandbox
from gridscope.checking.program.investigation import Investigation
from gridscope.checking.program.trials import AwaitOwn, next_request
from gridscope.checking.program.verdict import verdict
from gridscope.checking.tracing.inquiry import Inquiry
from gridscope.model.tasks import finish
from tests.support.solving import solving

TEST_TOOLS = ("_pytest", "hypothesis", "playwright", "PIL", "pygments", "xdist", "execnet", "tests")


@contextmanager
def tools_put_aside():
    """The sandbox saves and restores every loaded module for each run, and these are hundreds."""
    aside = {name: sys.modules.pop(name) for name in [*sys.modules] if name.startswith(TEST_TOOLS)}
    try:
        yield
    finally:
        sys.modules.update(aside)


@tools_put_aside()
def check(code, text, helpers=None, own_first=False, **options):
    """The user's own input ends last unless asked, which leaves the most to go wrong."""
    code = code.replace("two += 1", "two += 1; assert two < 500")  # No time limit applies here.
    solved = finish(solving(text))
    program = sandbox.Program(code, helpers or {}, (), solved.puzzle.examples[0].make())
    setup = sandbox.rehearse(program)

    def execute(request):
        text = request.data.decode()
        return sandbox.run(program, setup, text, request.most_output, request.answers, request.plan)

    found = Investigation(solved, text.encode(), **options)
    search, execution = found.steps(), None
    if own_first:
        found.own_finished(execute(found.own_request))
    while request := finish(next_request(search, execution)):
        if isinstance(request, AwaitOwn):
            execution = found.own_finished(execute(found.own_request))
        else:
            execution = execute(request)
    return verdict(found, "it"), found


def statuses(result):
    return [part.status for part in result.parts]


def followed(code, text, part=1, helpers=None):
    """With the state learnt on the first generated inputs, and without any shrinking."""
    found = Investigation(finish(solving(text)), text.encode())
    program = sandbox.Program(code, helpers or {})

    def search():
        yield from found._calibrate()
        trial = yield from found._run(found.own, None)
        found.account = yield from Inquiry(found.evidence, part, found._traced).account_of(trial)

    steps, execution = search(), None
    while request := finish(next_request(steps, execution)):
        arguments = request.data.decode(), request.most_output, request.answers, request.plan
        execution = sandbox.run(program, sandbox.Setup(), *arguments)
    return found.account
