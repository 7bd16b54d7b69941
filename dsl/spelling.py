"""Guesses what a misspelt name was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

# Other games' words for ours, which no likeness of letters would find.
_SYNONYMS = {
    **{"hp": "health", "life": "health", "pos": "position", "angle": "heading", "velocity": "speed"},
    **{"die": "death", "hurt": "damage", "update": "tick", "grey": "gray", "purple": "violet"},
    **{"radius": "r", "r": "radius", "duration": "over", "at": "toward"},
    **{"collision": "hit", "collide": "hit", "touch": "hit", "toward": "to"},
}


def closest(name: str, known: Iterable[str]) -> str | None:
    by_letters = {_letters(candidate): candidate for candidate in sorted(known) if candidate != name}
    letters = _letters(name)
    if _SYNONYMS.get(letters) in by_letters:
        return by_letters[_SYNONYMS[letters]]
    # Two swapped letters are too much of a short word for difflib.
    swaps = (letters[:k] + letters[k + 1] + letters[k] + letters[k + 2 :] for k in range(len(letters) - 1))
    matches = [guess for guess in (letters, *swaps) if guess in by_letters]
    matches = matches or get_close_matches(letters, by_letters, n=1, cutoff=0.72)
    return by_letters[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str], otherwise: str) -> str:
    meant = closest(name, known)
    return f"did you mean `{meant}`?" if meant else otherwise


def listing(names: Iterable[str], joiner: str = "and") -> str:
    """As in "`a`, `b` and `c`"."""
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _letters(name: str) -> str:
    return name.casefold().replace("_", "")[:80]
