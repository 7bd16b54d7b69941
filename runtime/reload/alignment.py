"""Pairs the items of two versions of a list."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

Item = TypeVar("Item")

_MOST_COMPARISONS = 4_000


def align(
    old: Sequence[Item],
    new: Sequence[Item],
    key: Callable[[Item], Hashable],
    score: Callable[[Item, Item], float],
) -> list[tuple[int, int]]:
    """Pairs of indices, in order. Items with equal keys are unedited; a score of 0 means that two cannot pair."""
    first, most = 0, min(len(old), len(new))
    while first < most and key(old[first]) == key(new[first]):
        first += 1
    last = 0
    while first + last < most and key(old[-1 - last]) == key(new[-1 - last]):
        last += 1
    olds, news = range(first, len(old) - last), range(first, len(new) - last)

    def best(olds: range, news: range) -> list[tuple[int, int]]:
        if len(olds) * len(news) > _MOST_COMPARISONS:
            return [(i, j) for i, j in zip(olds, news, strict=False) if score(old[i], new[j])]
        return _best_pairs(olds, news, lambda i, j: score(old[i], new[j]))

    pairs = [(k, k) for k in range(first)]
    if len(olds) * len(news) <= _MOST_COMPARISONS:
        pairs += best(olds, news)
    else:
        matcher = SequenceMatcher(
            None, [key(old[i]) for i in olds], [key(new[j]) for j in news], autojunk=False
        )
        for tag, i, i_end, j, j_end in matcher.get_opcodes():
            part = olds[i:i_end], news[j:j_end]
            pairs += zip(*part, strict=True) if tag == "equal" else best(*part)
    return pairs + [(len(old) - k, len(new) - k) for k in range(last, 0, -1)]


def _best_pairs(olds: range, news: range, score: Callable[[int, int], float]) -> list[tuple[int, int]]:
    """The pairs that do not cross and have the highest total score."""
    gains = [[score(i, j) for j in news] for i in olds]
    totals = [[0.0] * (len(news) + 1) for _ in range(len(olds) + 1)]
    for i in reversed(range(len(olds))):
        for j in reversed(range(len(news))):
            totals[i][j] = max(totals[i + 1][j], totals[i][j + 1], totals[i + 1][j + 1] + gains[i][j])
    pairs, i, j = [], 0, 0
    while i < len(olds) and j < len(news):
        if gains[i][j] and totals[i][j] == totals[i + 1][j + 1] + gains[i][j]:
            pairs.append((olds[i], news[j]))
            i, j = i + 1, j + 1
        elif totals[i][j] == totals[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
