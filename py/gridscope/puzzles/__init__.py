"""The catalogue: enough to name each puzzle and to recognise its input, without loading it."""

from ..model.entry import Entry

# Where a text fits several equally well, the earliest is taken.
CATALOGUE = (
    Entry(
        "2024-15",
        "Warehouse",
        "warehouse",
        "A robot pushes boxes about, and then wide ones.",
        alphabet="#.Oo@[]<>^vV",
        signs=(
            "@",
            r"\A\s*(?!([^@\s]*@){3})[#.Oo@\[\]]+(\s|\Z)",  # a first row that is not full of @
            r"[Oo\[<>^vV]|\A\s*#+\s|\A[^#@]*@[^#@]*\Z",
        ),
        real_lines=range(71, 72),
        is_showpiece=True,
    ),
    Entry(
        "2022-23",
        "Elves",
        "elves",
        "Elves spread out until each has room.",
        alphabet="#.",
        signs=("#", "[#.]"),
        real_lines=range(70, 76),
        is_showpiece=True,
    ),
    Entry(
        "2015-18",
        "Lights",
        "lights",
        "A grid of lights plays the Game of Life.",
        alphabet="#.",  # As the elves', and so are the signs: only the size tells the two apart.
        signs=("#", "[#.]"),
        real_lines=range(100, 101),
    ),
    Entry(
        "2018-13",
        "Mine carts",
        "carts",
        "Carts run on tangled tracks until they crash.",
        alphabet="|-/\\+<>^v",
        signs=("[<>^v]", r"[-|/\\+]"),
        real_lines=range(150, 151),
    ),
    Entry(
        "2018-17",
        "Reservoir",
        "water",
        "Water runs down from a spring and fills basins of clay.",
        alphabet="xy=,.0123456789",
        signs=(r"[xy] ?= ?\d+ ?\.\.",),
        real_lines=range(1200, 2200),
    ),
    Entry(
        "2018-18",
        "Forest",
        "forest",
        "Woods and lumberyards chase each other in waves.",
        alphabet="|#.",
        signs=(r"\|[^|]*\|[^|]*\|", "#"),  # One tree may be a slip.
        real_lines=range(50, 51),
    ),
    Entry(
        "2020-11",
        "Seats",
        "seats",
        "People take and leave seats until the room settles.",
        alphabet="L#.",
        signs=(r"L[^L]*L[^L]*L|\A[^#L]*L[^#]*\Z",),  # Among #, one L may be a slip.
        real_lines=range(90, 100),
    ),
    Entry(
        "2021-11",
        "Octopuses",
        "octopuses",
        "Flashes set off flashes, until all flash together.",
        alphabet="0123456789",
        signs=(r"(?m)^[^\S\n]*+[0-9]{5,30}[^\S\n]*+$",),  # Wider grids of digits are other days'.
        real_lines=range(10, 11),
    ),
    Entry(
        "2021-20",
        "Trench map",
        "image",
        "An endless image is enhanced, and its background blinks.",
        alphabet="#.",
        # A rule of 512 and a blank line; or, if it is damaged, a first line like no other.
        signs=(
            r"\A\s*+(?:(?:\s*+\S){512}[^\S\n]*+\n[^\S\n]*+\n|[#.]\S{400,600}+\s++[#.]{1,400}+(?!\S))",
        ),
        real_lines=range(102, 103),
    ),
    Entry(
        "2021-25",
        "Sea cucumbers",
        "cucumbers",
        "Two herds drift east and south until they jam.",
        alphabet=">v.",
        signs=("[>v]", r"\."),
        real_lines=range(137, 138),
    ),
    Entry(
        "2022-09",
        "Rope",
        "rope",
        "A head drags a rope of knots, and its tail leaves a trail.",
        alphabet="RLUD0123456789",
        signs=("[RLUD][ \t\u00a0]+[0-9]",),
        real_lines=range(2000, 2001),
    ),
    Entry(
        "2022-14",
        "Falling sand",
        "sand",
        "Sand piles up in a cave, a grain at a time.",
        alphabet=",->0123456789",
        signs=(r"\d ?-> ?\d",),
        real_lines=range(100, 200),
    ),
    Entry(
        "2022-17",
        "Falling rocks",
        "rocks",
        "Jets push a million million rocks as they build a tower.",
        alphabet="<>",
        signs=(r"\A\s*[<>]|[<>]{8}",),
        real_lines=range(1, 2),
    ),
    Entry(
        "2022-22",
        "Cube walk",
        "cube",
        "A walk over a map that wraps, and then folds into a cube.",
        alphabet=".#LR0123456789",
        signs=(r"[0-9][LR][0-9]|[.#]\s+[0-9]+[LR]",),
        real_lines=range(202, 203),
    ),
    Entry(
        "2022-24",
        "Blizzards",
        "blizzards",
        "An expedition finds the quickest way through moving blizzards.",
        alphabet="#.<>^v",
        signs=(r"\A\s*#+\.#+\s", r"#\.*[<>^v]"),
        real_lines=range(22, 38),
    ),
    Entry(
        "2023-14",
        "Tilting dish",
        "dish",
        "Rocks roll as a dish spins a thousand million times.",
        alphabet="O#.",
        signs=("O[^O]*O[^O]*O", r"\A\s*#*[O.]"),  # One rock may be a slip; it has no outer wall.
        real_lines=range(100, 101),
    ),
    Entry(
        "2023-16",
        "Light beams",
        "beams",
        "Mirrors and splitters spread a beam over a grid.",
        alphabet="./\\|-",
        signs=(r"\.\s*[-|/\\]|[-|/\\]\s*\.",),
        real_lines=range(110, 111),
    ),
    Entry(
        "2024-14",
        "Restroom robots",
        "restroom",
        "Robots wrap around a room, and once make a picture.",
        alphabet="pv=,-0123456789",
        signs=("p ?=",),
        real_lines=range(500, 501),
    ),
    Entry(
        "2025-04",
        "Paper rolls",
        "rolls",
        "Forklifts wear away a store of paper rolls.",
        alphabet="@.",
        signs=("@[^@]*@",),  # One alone is a robot.
        real_lines=range(135, 141),
    ),
    Entry(
        "2025-07",
        "Beam splitters",
        "splitters",
        "A beam is split again and again, into trillions of timelines.",
        alphabet="S^.",
        signs=(r"\.S|S\.", r"\.\^\."),
        real_lines=range(142, 143),
    ),
)

ENTRIES = {entry.id: entry for entry in CATALOGUE}
