"""Inputs to try a solution on. All keep to what real ones guarantee, so none accuses falsely."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import tee

from ..model.paste import InputError
from ..model.problem import Problem
from ..model.puzzle import Puzzle
from ..model.tasks import Task
from ..solved import Solved, solving

Cases = Iterator[
    Task[Solved | None]
]  # each is made only when its turn comes, and may come to nothing

_MILD = 4  # inputs
_FEWEST_PROBES = 60
_TRIES = 40  # seeds, for one typical input of a size


def case(puzzle: Puzzle, text: str) -> Task[Solved]:
    """With the real parameters, since programs have those built in."""
    return solving(Problem(puzzle.id, text, puzzle.real_params), patience=puzzle.probing().patience)


def is_typical(solved: Solved, parts: Collection[int] = ()) -> bool:
    """As far as these parts go; by default, all."""
    puzzle = solved.puzzle
    parts = parts or puzzle.part_numbers
    if solved.params != puzzle.real_params or any(solved.answer(part) is None for part in parts):
        return False
    return puzzle.probing().is_typical(
        solved.given, {part: solved.outcomes[part] for part in parts}
    )


def mild_cases(puzzle: Puzzle) -> Cases:
    """A few that any solution should manage, and whose answers are easy to spot in its output."""
    probing = puzzle.probing()
    if probing.mild:
        return (case(puzzle, text) for text in probing.mild())
    larger = probing.sizes[len(probing.sizes) // 2 :]
    return (_generated(puzzle, larger[n % len(larger)], -1 - n) for n in range(_MILD))


def probes(puzzle: Puzzle) -> Cases:
    """Those that expose the known mistakes, and then many more, tiny ones first."""
    probing = puzzle.probing()
    small = (mistake for mistake in probing.mistakes if not mistake.needs_size)
    for text in dict.fromkeys(text for mistake in small for text in mistake.examples()):
        yield _if_typical(puzzle, text)
    if probing.probes:
        yield from (case(puzzle, text) for text in tee(_own_probes(puzzle))[1])
        return
    sizes, count = probing.sizes, max(_FEWEST_PROBES, len(probing.sizes))
    yield from (_generated(puzzle, sizes[n * len(sizes) // count], n) for n in range(count))
    yield _if_typical(puzzle, puzzle.samples[0].make())  # chosen to be like a real one


def enlarged(small: Solved, large: Solved) -> Task[Solved]:
    """The small input at the other's size; where a puzzle cannot do that, just one of real size."""
    puzzle = small.puzzle
    if enlarge := puzzle.probing().enlarged:
        return case(puzzle, puzzle.shape.write(enlarge(small.given, large.given)))
    return case(puzzle, puzzle.samples[0].make())


@cache
def _own_probes(puzzle: Puzzle) -> Iterable[str]:
    """Never read itself, so that each copy starts afresh and no text is made twice."""
    return tee((puzzle.probing().probes or tuple)(), 1)[0]


def _if_typical(puzzle: Puzzle, text: str) -> Task[Solved | None]:
    try:
        solved = yield from case(puzzle, text)
    except InputError:
        return None
    return solved if is_typical(solved) else None


_found: dict[tuple[str, int, int], str] = {}


def _generated(puzzle: Puzzle, size: int, number: int) -> Task[Solved | None]:
    if text := _found.get(key := (puzzle.id, size, number)):
        return (yield from case(puzzle, text))
    for seed in range(_TRIES):
        text = puzzle.generated(_TRIES * (number + _MILD) + seed, size)
        if solved := (yield from _if_typical(puzzle, text)):
            _found[key] = text
            return solved
    return None
