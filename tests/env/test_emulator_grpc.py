import numpy as np
from android_env.proto import emulator_controller_pb2 as messages
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.env.transport.emulator_grpc import _split_off_image


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 40_000), st.integers(0, 2**32 - 1), st.integers(0, 2**64 - 1))
def test_pixels_are_split_off_as_protobuf_would_read_them(size, width, timestamp):
    pixels = np.random.default_rng(size).bytes(size)
    # An emulator sends fields both before and after the pixels.
    fields = {"format": {"width": width}, "width": width, "seq": 7, "timestampUs": timestamp}
    rest, image = _split_off_image(messages.Image(image=pixels, **fields).SerializeToString())
    assert (rest, bytes(image)) == (messages.Image(**fields), pixels)
