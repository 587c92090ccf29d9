"""The screen's pixels at one moment."""

import dataclasses
import functools

from PIL import Image

BAND_HEIGHT = 48


@dataclasses.dataclass(frozen=True)
class Frame:
    """RGB rows in bands. A band that is as it was a frame ago is the same object."""

    size: tuple[int, int]
    bands: tuple[bytes, ...]

    @classmethod
    def of(cls, image: Image.Image) -> "Frame":
        return cls(image.size, (image.tobytes(),))

    @functools.cached_property
    def image(self) -> Image.Image:
        """Not to be changed."""
        return Image.frombytes("RGB", self.size, b"".join(self.bands))
