import pytest

from hitdice.virtual import framebuf
from tests.host.virtual import scribble
from tests.tiers import micropython


@pytest.mark.micropython
def test_the_stand_in_draws_the_same_pixels_as_micropython():
    assert list(scribble.scribble()) == micropython(scribble.__file__).splitlines()


def test_the_stand_in_refuses_buffers_that_the_device_would():
    with pytest.raises(ValueError):
        framebuf.FrameBuffer(bytearray(15), 8, 9, framebuf.MONO_VLSB)
    with pytest.raises(TypeError):
        framebuf.FrameBuffer(bytes(8), 8, 8, framebuf.MONO_VLSB)
