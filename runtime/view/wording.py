"""Names, times and a script's own text, as the HUD says them."""


def as_words(name: str) -> str:
    """`twoCircles` and `two_circles` both give `two circles`."""
    spaced = ""
    for before, letter, after in zip(" " + name, name, name[1:] + " ", strict=False):
        starts_word = letter.isupper() and (before.islower() or after.islower())
        spaced += " " + letter if starts_word or letter.isdigit() != before.isdigit() else letter
    return " ".join(spaced.replace("_", " ").lower().split())


def as_clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def one_line(text: str, longest: int) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[: longest + 1])
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"
