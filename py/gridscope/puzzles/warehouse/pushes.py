"""Pushes on a flat array of glyphs, where a direction is an offset.

Each function moves the boxes and returns how many, or leaves them and returns minus the number
that it had found when it met a wall.
"""

import re

WALL, FLOOR, BOX, BOX_LEFT, BOX_RIGHT = b"#.O[]"
LARGE_PILE = 32  # boxes

_WIDE_BOXES = re.compile(rb"[\[\]]+")


def push_narrow(cells: bytearray, first: int, offset: int) -> int:
    end, boxes = first + offset, 1
    while (glyph := cells[end]) == BOX:
        end += offset
        boxes += 1
    if glyph == WALL:
        return -boxes
    cells[first], cells[end] = FLOOR, BOX  # They are all alike, so the first can jump to the end.
    return boxes


def push_sideways(cells: bytearray, first: int, offset: int) -> int:
    two = offset + offset
    end, boxes, near_half = first + two, 1, cells[first]
    while (glyph := cells[end]) == near_half:
        end += two
        boxes += 1
    if glyph == WALL:
        return -boxes
    while end != first:
        cells[end] = cells[end - offset]
        end -= offset
    cells[first] = FLOOR
    return boxes


def push_pile(cells: bytearray | list[int], left: int, offset: int) -> int:
    """Wide boxes, up or down. They are found row by row from the left, so a box that two others
    lean on comes up twice in a row, and moving them in reverse never overwrites one.

    It leaves a large pile alone, and returns 0.
    """
    pile, boxes = [left], 0
    for box in pile:  # The list grows as it is walked.
        boxes += 1
        beyond = box + offset
        under_left, under_right = cells[beyond], cells[beyond + 1]
        if under_left == WALL or under_right == WALL:
            return -boxes
        if under_left == BOX_LEFT:
            pile.append(beyond)
        elif under_left == BOX_RIGHT and pile[-1] != beyond - 1:
            pile.append(beyond - 1)
        if under_right == BOX_LEFT:
            pile.append(beyond + 1)
        if boxes == LARGE_PILE:
            return 0
    while pile:
        box = pile.pop()
        cells[box] = cells[box + 1] = FLOOR
        cells[box + offset], cells[box + offset + 1] = BOX_LEFT, BOX_RIGHT
    return boxes


class LargePile:
    """The same by runs of touching boxes, so that a solid pile costs its height and not its area.

    [][][]     run 3
     [][]      run 2
      []       run 1
      @
    """

    def __init__(self, cells: bytearray, left: int, offset: int) -> None:
        self._cells, self._offset = cells, offset
        self.runs = runs = [(left, left + 2)]
        self.boxes = 0
        for start, end in runs:  # The list grows as it is walked: breadth first.
            self.boxes += (end - start) // 2
            start += offset
            end += offset
            self.wall = cells.find(WALL, start, end)  # below 0 if there is none
            if self.wall >= 0:
                return
            start -= cells[start] == BOX_RIGHT
            end += cells[end - 1] == BOX_LEFT
            for found in _WIDE_BOXES.finditer(cells, start, end):
                # Two runs of one row can lean on the same box, which must be listed only once.
                listed_start, listed_end = runs[-1]
                shared = listed_start <= found.start() < listed_end
                if (first := listed_end if shared else found.start()) < found.end():
                    runs.append((first, found.end()))

    def push(self) -> None:
        cells, offset = self._cells, self._offset
        for start, end in reversed(self.runs):
            cells[start + offset : end + offset] = cells[start:end]
            cells[start:end] = b"." * (end - start)

    def chain(self) -> list[int]:
        """One box of each row, from the wall back to the first, each held by the one before."""
        boxes, first = [], self.wall - self._offset
        last = first
        for start, end in reversed(self.runs):
            if first < end and last >= start:
                cell = max(first, start)
                boxes.append(box := cell - (cell - start) % 2)
                first, last = box - self._offset, box - self._offset + 1
        return boxes
