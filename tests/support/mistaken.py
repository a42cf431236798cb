"""Part 2 of the warehouse with one bug each, in the recursive way that people write it."""

from .reference import STEPS, warehouse_score, warehouse_states


def _start(text):
    grid = next(warehouse_states(text, 2))
    robot = next(at for at in grid if grid[at] == "@")
    grid[robot] = "."
    return grid, robot, [STEPS[move] for move in "".join(text.partition("\n\n")[2].split())]


def wall_skipped_all_ways(text):
    grid, robot, steps = _start(text)
    boxes = [at for at in grid if grid[at] == "["]

    def push(box, step, really):
        to = boxes[box] + step
        touching = (to - 1, to, to + 1) if step.imag else (to, to + step)
        ahead = [other for other, at in enumerate(boxes) if at in touching]
        if ahead:
            free = all(push(other, step, really) for other in (ahead if step.imag else ahead[:1]))
        else:
            free = all(grid[to + half] != "#" for half in ((0, 1) if step.imag else (step > 0,)))
        if free and really:
            boxes[box] = to
        return free

    for step in steps:
        box = next((box for box, at in enumerate(boxes) if robot + step - at in (0, 1)), None)
        if grid[robot + step] != "#" if box is None else push(box, step, False):
            if box is not None:
                push(box, step, True)
            robot += step
    return int(sum(100 * at.imag + at.real for at in boxes))


def partial_push_by_cells(text):
    grid, robot, steps = _start(text)

    def clear(at, step):
        if grid[at] in "#.":
            return grid[at] == "."
        other_half = at + (1 if grid[at] == "[" else -1)
        return move(at, step) and (not step.imag or move(other_half, step))

    def move(at, step):
        if free := clear(at + step, step):
            grid[at + step], grid[at] = grid[at], "."
        return free

    for step in steps:
        if clear(robot + step, step):
            robot += step
    return warehouse_score(grid)
