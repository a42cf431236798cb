"""Hypothesis strategies for odd inputs."""

from hypothesis import strategies as st


@st.composite
def fields(draw, most=12):
    height, width = draw(st.integers(1, most)), draw(st.integers(1, most))
    random, density = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.2, 0.5, 1]))
    rows = [[".#"[random.random() < density] for _ in range(width)] for _ in range(height)]
    rows[random.randrange(height)][random.randrange(width)] = "#"
    return "\n".join(map("".join, rows)) + "\n"


@st.composite
def clustered_fields(draw):
    """Busy blocks among sleepers that wake as the blocks spread, near or far from each other."""
    height, width = draw(st.integers(20, 70)), draw(st.integers(20, 90))
    random, gap = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([2, 3, 7, 99]))
    rows = [[".#"[y % gap == x % gap == 0] for x in range(width)] for y in range(height)]
    for _ in range(draw(st.integers(1, 4))):
        side = random.randint(2, 7)
        top, left = random.randrange(height - side + 1), random.randrange(width - side + 1)
        for row in rows[top : top + side]:
            row[left : left + side] = "#" * side
    return "\n".join(map("".join, rows)) + "\n"


@st.composite
def warehouses(draw):
    """Any shape, walled or not; some already wide, where piles and diamonds abound."""
    height, width = draw(st.integers(1, 10)), draw(st.integers(2, 14))
    random, box = draw(st.randoms(use_true_random=True)), draw(st.sampled_from(["O", "[]"]))
    weights = (draw(st.sampled_from([0, 1])), draw(st.sampled_from([4, 14])), 10)
    rows = []
    for _ in range(height):
        row = "".join(random.choices(["#", box, "."], weights, k=width))[:width]
        rows.append(row.removesuffix("[").ljust(width, "."))
    margin = ["." * width] * draw(st.integers(0, 2))
    rows = [*margin, *rows, "@.".center(width, "."), *margin]
    if draw(st.booleans()):
        rows = ["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)]
    moves = "".join(random.choices("<>^v", (2, 2, 3, 2), k=draw(st.integers(1, 120))))
    return "\n".join([*rows, "", moves, ""])
