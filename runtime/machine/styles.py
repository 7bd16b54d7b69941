"""What the plain bullets of one volley have in common is kept once, in a row that counts its users."""

from .jit import inline
from .records import Actor, Style
from .world import World, take


@inline
def _suits(style: Style, draft: Actor) -> bool:
    return (
        (style.size == draft.size)
        & (style.damage == draft.damage)
        & (style.glow == draft.glow)
        & (style.color == draft.color)
        & (style.shape == draft.shape)
        & (style.sprite == draft.sprite)
        & (style.overridden == draft.overridden)
    )


@inline
def share_style(w: World, draft: Actor) -> int:
    """The kind's latest, if that suits."""
    kind, space = w.kinds[draft.kind], w.styles.space
    style = w.styles[kind.style]
    if not (style.users and _suits(style, draft)):
        kind.style = space.free or take(w, space, 1)
        style = w.styles[kind.style]
        space.free = style.next_free if space.free else 0
        style.size, style.damage, style.glow = draft.size, draft.damage, draft.glow
        style.color, style.shape, style.sprite = draft.color, draft.shape, draft.sprite
        style.overridden, style.users = draft.overridden, 0
    style.users += 1
    return kind.style


@inline
def release_style(w: World, row: int) -> None:
    style = w.styles[row]
    style.users -= 1
    if style.users == 0:
        style.next_free, w.styles.space.free = w.styles.space.free, row
