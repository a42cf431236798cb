"""One warehouse input: a map and the robot's moves."""

from ...model.grid import Frame, Rect


class Warehouse:
    def __init__(self, plan: Frame, move_lines: str) -> None:
        self.plan = plan
        self.move_lines = move_lines  # Line breaks mean nothing to the rules, but much to bugs.
        self.moves = move_lines.replace("\n", "")
        self.wide = b"[" in plan.cells

    def text(self) -> str:
        return f"{self.plan.text()}\n\n{self.move_lines}\n"

    def plan_of(self, part: int) -> Frame:
        return self.plan if part == 1 or self.wide else widened(self.plan)

    def first_moves(self, count: int) -> str:
        """The moves up to a step, with their line breaks."""
        lines = []
        for line in self.move_lines.split("\n"):
            lines.append(line[:count])
            if (count := count - len(line)) <= 0:
                break
        return "\n".join(lines)


def is_walled(plan: Frame) -> bool:
    cells, width = plan.cells, plan.rect.width
    edge = cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]
    return not edge.strip(b"#")


def widened(plan: Frame) -> Frame:
    """The map of part 2."""
    cells = bytearray(2 * len(plan.cells))
    cells[0::2] = plan.cells.replace(b"O", b"[")
    cells[1::2] = plan.cells.replace(b"O", b"]").replace(b"@", b".")
    return Frame(Rect(0, 0, plan.rect.height, 2 * plan.rect.width), bytes(cells))
