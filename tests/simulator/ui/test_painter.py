from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from aw_pipeline.simulator.ui.bitmap import Bitmap
from aw_pipeline.simulator.ui.fonts import font
from aw_pipeline.simulator.ui.geometry import SCREEN, Rect
from aw_pipeline.simulator.ui.painter import Box, Label, Layer, Line, Painter, Photo, Symbol

WHITE, RED, BLUE = (255, 255, 255), (200, 0, 0), (0, 0, 200)
FACE = font(40)
OPERATIONS = [
    Box(Rect(100, 100, 700, 700), SCREEN, RED, 300, 0),
    Box(Rect(50, 380, 900, 900), Rect(0, 400, 800, 2400), BLUE, 30, 4),
    Label(Rect(120, 670, 1080, 670 + FACE.line_height), SCREEN, BLUE, FACE, "Ågy, jumping"),
    Symbol(Rect(300, 80, 360, 140), SCREEN, BLUE, "home"),
    Line(((10, 10), (600, 1000)), Rect(0, 0, 610, 1010), RED, 7),
    Photo(Rect(400, 600, 656, 856), SCREEN, Bitmap(Image.linear_gradient("L"))),
]


@settings(max_examples=6, derandomize=True, deadline=None)
@given(st.permutations(OPERATIONS), st.sampled_from(OPERATIONS))
def test_a_repainted_frame_equals_one_painted_afresh(operations, removed):
    painter = Painter()
    first = painter.paint([Layer(operations)], WHITE)
    before = first.image.tobytes()
    layers = [Layer([one for one in operations if one != removed])]
    assert (
        painter.paint(layers, WHITE).image.tobytes()
        == Painter().paint(layers, WHITE).image.tobytes()
    )
    assert (
        painter.paint([Layer(operations)], WHITE).image.tobytes() == before == first.image.tobytes()
    )


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.permutations(OPERATIONS), st.integers(1, 1300))
def test_where_the_bands_part_does_not_show(operations, down):
    def moved(one):
        one = one._replace(clip=one.clip.moved(0, down))
        if isinstance(one, Line):
            return one._replace(points=tuple((x, y + down) for x, y in one.points))
        return one._replace(rect=one.rect.moved(0, down))

    high = Painter().paint([Layer(operations)], WHITE).image
    low = Painter().paint([Layer([*map(moved, operations)])], WHITE).image
    assert high.crop((0, 0, 1080, 1100)) == low.crop((0, down, 1080, down + 1100))


def test_a_large_disc_is_round_and_filled():
    frame = Painter().paint([Layer(OPERATIONS[:1])], WHITE).image
    red = dict(map(reversed, frame.getcolors()))[RED]
    assert 0.99 < red / (3.1416 * 300**2) < 1
    assert frame.getpixel((110, 110)) == frame.getpixel((690, 690)) == WHITE
