"""Ways through Simple Gallery Pro."""

from aw_pipeline.tasks.screen import Screen, Steps

_THUMBNAIL = "media_item_holder"


def open_picture(screen: Screen, folder: str, name: str) -> Steps:
    """Thumbnails have no names, so among several the picture is searched for."""
    yield screen.open_app("simple gallery pro")
    yield screen.tap((yield from screen.wait_for(folder)))
    if len(screen.find_all(_THUMBNAIL)) > 1:
        yield screen.type("top_toolbar_search", name)
    yield screen.tap(_THUMBNAIL)
    yield from screen.wait_for(name)
