"""Colors as the shaders take them: each part from 0 to 1."""

Color = tuple[float, float, float, float]


def color_of(packed: int, opacity: float = 1) -> Color:
    """From 0xRRGGBB."""
    return (packed >> 16 & 255) / 255, (packed >> 8 & 255) / 255, (packed & 255) / 255, opacity


def faded(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], color[3] * opacity
