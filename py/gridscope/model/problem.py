"""What is asked, and what is answered."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

Answer = int | str  # Text is a few numbers with commas between, such as "48,20".
Params = Mapping[str, int]
NO_PARAMS: Params = MappingProxyType({})

_WHOLE_NUMBER = "-?[0-9]{1,30}"


class Problem(NamedTuple):
    """What travels from the first reading on, so that nothing has to guess the puzzle twice."""

    puzzle: str  # its id; empty if it is yet to be told from the text
    text: str
    params: Params = NO_PARAMS


class Param(NamedTuple):
    """A number that the puzzle states, and that is not in the input."""

    real: int
    allowed: range


def written(params: Params, between: str = " ") -> str:
    return between.join(f"{name}={value}" for name, value in params.items())


def parsed(settings: Iterable[str]) -> dict[str, int]:
    """ValueError unless each is like `width=11`."""
    return {name: int(value) for name, value in (setting.split("=") for setting in settings)}


def numbers_in(answer: Answer) -> tuple[int, ...]:
    return (answer,) if isinstance(answer, int) else tuple(map(int, answer.split(",")))


def typed_answer(text: str, like: Answer) -> Answer:
    """An answer as a person types it, in the form of another. ValueError says what is wanted."""
    if isinstance(like, int):
        if not re.fullmatch(_WHOLE_NUMBER, digits := re.sub(r"[\s,_']", "", text).lstrip("+")):
            raise ValueError("An answer is a whole number.")
        return int(digits)
    numbers, count = re.findall(_WHOLE_NUMBER, text), len(numbers_in(like))
    if len(numbers) != count:
        raise ValueError(f"An answer is {count} whole numbers with a comma between.")
    return ",".join(str(int(number)) for number in numbers)
