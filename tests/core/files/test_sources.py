import pytest

import core


@pytest.mark.parametrize("read", [core.read_digits, core.read_weights, core.read_image])
@pytest.mark.parametrize("source", [None, 3, ["a.csv", "b.csv"]])
def test_what_is_not_a_path_is_named(read, source):
    with pytest.raises(core.InputError, match="as a path"):
        read(source)
