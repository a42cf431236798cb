"""What a comparison says: no more than the log has shown."""

from collections import Counter
from enum import Enum

from ...model.words import counted
from ...solved import Solved
from . import LogError
from .blame import Blame
from .blocks import Block
from .following import Follower, Suspect


class Unchecked(Enum):
    OTHER_SIZE = "of another size"
    CUT_SHORT = "cut short at the end of the log"
    PAST_THE_END = "after the run's last step"
    OTHER_RUN = "that may be of another run"


def all_right(follower: Follower, name: str, last_step: int, unchecked: Counter[Unchecked]) -> str:
    sentences = [
        f"No wrong frame among {counted(follower.count, 'frame')}, which reach {name} "
        f"{follower.furthest:,} of {last_step:,}.",
        *_caveats(follower, name, unchecked),
    ]
    if odd := follower.out_of_turn or follower.doubted():
        sentences.append(
            f"The frame at line {odd.block.line:,} is a right state, but not that of {name} "
            f"{odd.proven[0]:,}, which seemed due."
        )
    sentences.append("If your answer is wrong, look at later steps or at how you work it out.")
    return " ".join(sentences)


def wrong(
    suspect: Suspect, found: Blame, follower: Follower, name: str, unchecked: Counter[Unchecked]
) -> str:
    step, before = found.difference.step, suspect.last_right
    cells = counted(found.difference.distance(), "cell")
    sentences = [f"The first wrong frame is at line {suspect.block.line:,} of the log."]
    if found.certain:
        sentences.append(f"It is {name} {step:,}, and differs in {cells}.")
    else:
        sentences.append(
            f"The log does not say which step it is. Taken as {name} {step:,}, which fits best, "
            f"it differs in {cells}."
        )
    then = "so" if found.certain else "so on that reading"
    if before is None:
        sentences.append(
            f"No right frame comes before it, {then} the fault lies in the set-up"
            + (f" or in any {name} up to {step:,}" if step else "")
            + ", unless the log is from another input."
        )
    elif step > before + 1:
        sentences.append(
            f"The frame before is right for {name} {before:,}, {then} the fault lies in "
            f"{name}s {before + 1:,} to {step:,}."
        )
    elif not found.certain:
        sentences.append(f"The frame before is right for {name} {before:,}.")
    return " ".join([*sentences, *_caveats(follower, name, unchecked)])


def left_out(unchecked: Counter[Unchecked]) -> list[str]:
    return [f"{counted(n, 'grid')} {why.value} went unchecked." for why, n in unchecked.items()]


def _caveats(follower: Follower, name: str, unchecked: Counter[Unchecked]) -> list[str]:
    caveats = left_out(unchecked)
    if follower.first_clipped is not None:
        caveats.append(
            f"By {name} {follower.first_clipped:,}, some pieces had left the window that the log "
            "prints; only what is inside it was checked."
        )
    return caveats


def unrelated(block: Block) -> LogError:
    return LogError(
        f"The first grid, at line {block.line:,}, is like no step of this input. Was the log made "
        "from another input? If not, print one character a cell, and one for each kind of piece."
    )


def other_run(block: Block, solved: Solved, part: int, finding: str = "") -> LogError:
    """A part that searches has many right runs, so a log need not be of the one on show."""
    if not (name := solved.run_name(part)):
        return LogError(
            f"The grid at line {block.line:,} has a piece that part {part} lacks. "
            "If the log is of the other part, choose that."
        )
    if_so = f" If the log is of the run named here: {finding}" if finding else ""
    return LogError(
        f"The grid at line {block.line:,} does not fit the run “{name}”, but part {part} has many "
        "runs. Choose the one that the log shows, in the menu above the board or with --run, and "
        f"compare again.{if_so}"
    )


def beyond_reach(block: Block, name: str, reach: int) -> LogError:
    return LogError(
        f"The grid at line {block.line:,} of the log is none of the next {reach:,} {name}s, and "
        f"the run is too long to search further. Print its number above it, as in: {name} 12"
    )


def ambiguous(block: Block, character: str) -> LogError:
    return LogError(
        f"In the grid at line {block.line:,} of the log, {character!r} stands for more than one "
        "thing. Print the grid without such marks."
    )


def nothing_fits(stray: Block | None, solved: Solved, part: int) -> LogError:
    if not stray:
        return LogError("There is no grid in this log. Print a row a line, a character a cell.")
    size, extent = (len(stray.rows), len(stray.rows[0])), solved.outcomes[part].extent
    if solved.puzzle.look.is_endless or size == (extent.height, extent.width):
        return unrelated(stray)
    cause = (
        f"No grid in this log has the size of part {part}, {extent.height} rows of "
        f"{extent.width}. The first, at line {stray.line:,}, has {size[0]} of {size[1]}. "
    )
    for other, outcome in solved.outcomes.items():
        if outcome.extent.width == size[1] != extent.width and size[0] >= outcome.extent.height:
            return LogError(f"{cause}That is the size of part {other}: choose that part.", other)
    return LogError(f"{cause}Was it made from another input?")
