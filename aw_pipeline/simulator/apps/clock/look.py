"""Clock's colours, and the round buttons above its tabs."""

from aw_pipeline.simulator.ui import ROUND, Action, Icon, Rect, Widget, dark_theme

THEME = dark_theme(
    primary="#76d1ff",
    on_primary="#00344c",
    background="#1a1b1d",
    bar="#1a1b1d",
    surface="#1e2629",
    highlight="#374957",
    text="#e2e2e5",
    muted="#c1c7ce",
    outline="#41484d",
    navigation_bar="#222b34",
    dialog="#222b34",
    menu="#222b34",
)
PAGE = Rect(0, 296, 1080, 2127)

_MIDDLE = 1959


def round_buttons(
    main: Action | None, left: Action | None = None, right: Action | None = None, wide: bool = False
) -> list[Widget]:
    """The main button is wide while something runs, and pushes the others aside."""
    reach = 350 if wide else 306
    places = (
        (left, "left_button", Rect.around(540 - reach, _MIDDLE, 147, 147)),
        (main, "fab", Rect.around(540, _MIDDLE, 399 if wide else 252, 252)),
        (right, "right_button", Rect.around(540 + reach, _MIDDLE, 147, 147)),
    )
    return [
        Icon(
            action.icon or "circle",
            color="on_primary" if action is main else "text",
            background="primary" if action is main else "#484361",
            radius=28 if wide and action is main else ROUND,
            description=action.label,
            cls="Button" if action is main else "ImageButton",
            id=id,
            at=at,
            on_click=action.on_click,
        )
        for action, id, at in places
        if action
    ]
