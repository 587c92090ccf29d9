from PIL import ImageChops

from aw_pipeline.agents.screenshots import marked_screenshot
from tests.agents.screens import element, observe

ROW = element(0, 200, 1080, 400)
HIDDEN = element(0, 0, 9, 9, is_visible=False)


def changed_area(first, second):
    images = (marked_screenshot(observe(elements=elements)) for elements in (first, second))
    return ImageChops.difference(*images).getbbox()


def test_the_tag_shows_the_index_in_the_whole_list():
    left, top, right, bottom = changed_area([ROW], [HIDDEN, ROW])
    assert 0 <= left < right < 30
    assert 200 <= top < bottom < 235


def test_tags_that_share_a_corner_do_not_cover_each_other():
    assert changed_area([ROW], [ROW, ROW])[0] > 20


def test_a_tag_stays_on_the_screen():
    left, top, _, _ = changed_area([], [element(1078, 2398, 1200, 2500)])
    assert left < 1060 and top < 2372


def test_an_element_on_the_last_row_is_marked_on_a_shrunk_screen():
    screens = observe(elements=[]), observe(elements=[element(0, 2399, 1080, 2500)])
    changed = ImageChops.difference(*(marked_screenshot(screen, 1024) for screen in screens))
    assert changed.getbbox()[2:] == (461, 1024)
