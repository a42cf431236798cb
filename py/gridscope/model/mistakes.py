"""Well-known ways to get a puzzle wrong. Each is the plain rule with one decision changed.

@MISTAKES.add("south-first", "The south herd goes first", "Move the east herd first.")
class SouthFirst(Cucumbers):
    herds = "v>"
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from .rules import Rules

RulesType = TypeVar("RulesType", bound=type[Rules[Any]])

# For each variant's name, the attributes in which it differs from the class.
Settings = Mapping[str, Mapping[str, object]]

_ONE_WAY: Settings = {"": {}}


class Variant(NamedTuple):
    """One way to make a mistake, such as left branch first or right."""

    name: str
    rules: type[Rules[Any]]


class Mistake(NamedTuple):
    id: str
    title: str
    advice: str
    variants: tuple[Variant, ...] = ()
    parts: tuple[int, ...] = (1, 2)
    # Smallest first, for one that random inputs seldom show. Without any, the shrinker finds one.
    examples: Callable[[], tuple[str, ...]] = tuple
    needs_size: bool = False  # no tiny input can show it, so programs are not probed for it
    steps_right: bool = False  # it lies only in the stopping or the scoring


class Mistakes:
    def __init__(self, **usual: Any) -> None:
        """`usual` is any field that most of these mistakes share."""
        self._usual = usual
        self._by_id: dict[str, Mistake] = {}

    def __iter__(self) -> Iterator[Mistake]:
        return iter(self._by_id.values())

    def add(
        self, name: str, title: str, advice: str, variants: Settings = _ONE_WAY, **more: Any
    ) -> Callable[[RulesType], RulesType]:
        """`more` is any further field of a Mistake."""
        self._by_id[name] = Mistake(name, title, advice, **self._usual | more)
        return self.also(name, variants)

    def also(self, name: str, variants: Settings) -> Callable[[RulesType], RulesType]:
        """Further variants of a mistake, which need a class of their own."""

        def register(rules: RulesType) -> RulesType:
            mistake = self._by_id[name]
            new = (Variant(n, type(rules.__name__, (rules,), {**v})) for n, v in variants.items())
            self._by_id[name] = mistake._replace(variants=(*mistake.variants, *new))
            return rules

        return register
