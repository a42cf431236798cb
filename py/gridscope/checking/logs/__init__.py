"""From what a program printed to the first frame that is wrong.

text -> lines -> blocks -> frames -> steps
        blocks   drawing   numbering, held against the right run
"""


class LogError(ValueError):
    """A log that cannot be lined up with the run. `fitting_part` is a part that it would fit."""

    def __init__(self, cause: str, fitting_part: int | None = None) -> None:
        super().__init__(cause)
        self.fitting_part = fitting_part
