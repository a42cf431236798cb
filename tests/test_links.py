import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridscope import links

FROZEN_V1 = "v1.2.3.eJxTVgYCLmUHfz0gCWZz2dnZcAEAJ6YDTA"


def bomb(megabytes):
    packer = zlib.compressobj()
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    data = block + block[2:] * (megabytes - 1)
    return "v1.1.0." + base64.urlsafe_b64encode(data).decode().rstrip("=")


def test_a_version_1_link_still_opens():
    assert links.decode(FROZEN_V1) == ("#####\n#@O.#\n#####\n\n>><\n", 2, 3)


@given(st.text(), st.sampled_from([1, 2]), st.integers(0, 2_000_000))
def test_round_trip(text, part, step):
    assert links.decode(links.encode(links.Link(text, part, step))) == (text, part, step)


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (FROZEN_V1[:-4], "damaged"),
        (FROZEN_V1.replace(".2.", ".3."), "damaged"),
        (FROZEN_V1[:15] + "A" + FROZEN_V1[16:], "damaged"),
        ("top", "damaged"),
        ("v2.anything", "newer version"),
        (bomb(1200), "too large"),
        ("v1.1.0." + "A" * links.MAX_LINK, "too large"),
    ],
    ids=range(7),
)
def test_bad_links_say_why(fragment, cause):
    with pytest.raises(links.LinkError, match=cause):
        links.decode(fragment)
