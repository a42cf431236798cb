import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridscope.keeping import links
from gridscope.model.problem import Problem
from tests.support.inputs import generate_warehouse

FROZEN_V1 = "v1.2.3.eJxTVgYCLmUHfz0gCWZz2dnZcAEAJ6YDTA"
FROZEN_V2 = "v2.2024-15.2.3.eJxSVgYCLmUHfz0gCWZz2djYcP0HLAAAMHYElw"
TEXT = "#####\n#@O.#\n#####\n\n>><\n"


def bomb(megabytes):
    packer = zlib.compressobj()
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    data = block + block[2:] * (megabytes - 1)
    return "v1.1.0." + base64.urlsafe_b64encode(data).decode().rstrip("=")


@pytest.mark.parametrize(
    ("fragment", "link"),
    [
        (FROZEN_V1, (("", TEXT, {}), 2, 3, None)),
        (FROZEN_V2, (("2024-15", TEXT, {}), 2, 3, None)),
        (
            FROZEN_V2.replace("15.2.3", "14,width=11,height=7.2r23.4000000000"),
            (("2024-14", TEXT, {"width": 11, "height": 7}), 2, 4_000_000_000, 23),
        ),
    ],
    ids=range(3),
)
@pytest.mark.parametrize("punctuation", ["", ".", ")", ").", ","])
def test_a_link_of_every_version_opens_even_at_the_end_of_a_sentence(fragment, link, punctuation):
    assert links.decode(fragment + punctuation) == link


def test_a_move_takes_two_bits():
    sizes = [len(links.pack(generate_warehouse(moves=moves))) for moves in (20_000, 40_000)]
    assert 6 * (sizes[1] - sizes[0]) / 20_000 < 2.05


@given(st.text() | st.text("<>^v#\r\né"), st.sampled_from([1, 2]), st.integers(0, 10**12))
def test_round_trip(text, part, step):
    link = links.Link(Problem("2024-14", text, {"width": step}), part, step, step % 3 or None)
    assert links.decode(links.encode(link)) == link


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (FROZEN_V1[:-4], "damaged"),
        (FROZEN_V1.replace(".2.", ".3."), "damaged"),
        (FROZEN_V1[:15] + "A" + FROZEN_V1[16:], "damaged"),
        (FROZEN_V1.replace("v1", "v2"), "damaged"),
        ("top", "damaged"),
        ("v3.anything", "newer version"),
        (bomb(1200), "too large"),
        ("v1.1.0." + "A" * links.MAX_LINK, "too large"),
    ],
    ids=range(8),
)
def test_bad_links_say_why(fragment, cause):
    with pytest.raises(links.LinkError, match=cause):
        links.decode(fragment)
