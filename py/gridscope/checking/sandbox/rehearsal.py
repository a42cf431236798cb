"""How does a program want to be started? A few runs on the puzzle's worked example show it."""

import re

from ..program.transcript import Transcript
from .running import INPUT, Program, Setup, Staging

_ARGUMENT_LISTS = (
    ((),),
    ((INPUT,),),
    (("1",), ("2",)),  # one run for each part
    ((INPUT, "1"), (INPUT, "2")),
    (("1", INPUT), ("2", INPUT)),
)
_TAKES_ARGUMENTS = re.compile(r"argv|argparse")
_COMPLAINT = re.compile(r"(?i)argv|usage|invalid literal.*input\.txt|exited with")
_EXAMPLE_NAME = re.compile(r"(?i)example|sample|test|demo|(?<![a-z])ex(?![a-z])")
_MOST_OUTPUT = 8_000_000


def rehearse(program: Program) -> Setup:
    candidates = [Setup((tuple(program.arguments),))]
    if not program.arguments and any(map(_TAKES_ARGUMENTS.search, program.sources)):
        candidates = [Setup(lists) for lists in _ARGUMENT_LISTS]
    for setup in candidates:
        staging = Staging(program, setup, program.example, Transcript(), _MOST_OUTPUT)
        execution = staging.run()
        stopped = execution.ending in ("timeout", "flooded")
        answered = staging.files_read and (execution.numbers or execution.ending == "crashed")
        if stopped or (answered and not _COMPLAINT.search(execution.error)):
            # One that reads only `test.txt` has been left set to that name, and needs the input.
            examples = [name for name in staging.files_read if _EXAMPLE_NAME.search(name)]
            has_both = len(examples) < len(staging.files_read)
            return setup._replace(example_files=tuple(examples) if has_both else ())
    return candidates[0]
