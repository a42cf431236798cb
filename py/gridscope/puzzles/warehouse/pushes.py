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


def push_pile(cells: bytearray, left: int, offset: int) -> int:
    """Wide boxes, up or down. They are found row by row from the left, so a box that two others
    lean on comes up twice in a row, and moving them in reverse never overwrites one."""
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
            return _push_large_pile(cells, left, offset)
    while pile:
        box = pile.pop()
        cells[box] = cells[box + 1] = FLOOR
        cells[box + offset], cells[box + offset + 1] = BOX_LEFT, BOX_RIGHT
    return boxes


def _push_large_pile(cells: bytearray, left: int, offset: int) -> int:
    """The same by runs of touching boxes, so that a solid pile costs its height and not its area.

    [][][]     run 3
     [][]      run 2
      []       run 1
      @
    """
    runs = [(left, left + 2)]
    boxes = 0
    for start, end in runs:  # The list grows as it is walked: breadth first.
        boxes += (end - start) // 2
        start += offset
        end += offset
        if cells.find(WALL, start, end) >= 0:
            return -boxes
        start -= cells[start] == BOX_RIGHT
        end += cells[end - 1] == BOX_LEFT
        for found in _WIDE_BOXES.finditer(cells, start, end):
            # Two runs of one row can lean on the same box, which must be listed only once.
            listed_start, listed_end = runs[-1]
            shared = listed_start <= found.start() < listed_end
            if (first := listed_end if shared else found.start()) < found.end():
                runs.append((first, found.end()))
    for start, end in reversed(runs):
        cells[start + offset : end + offset] = cells[start:end]
        cells[start:end] = b"." * (end - start)
    return boxes
