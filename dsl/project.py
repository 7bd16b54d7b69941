"""All that a Plan was compiled from, as plain data that can be stored and compiled again with no disk."""

from collections.abc import Mapping
from typing import NamedTuple


class ProjectFile(NamedTuple):
    """`name` starts from the main file's folder, or from `<library>`, so it tells nothing of the machine.

    Its suffix tells a sheet from a script. A workbook's `text` is its worksheet as CSV.
    """

    name: str
    text: str
    in_library: bool
    imports: Mapping[str, int]  # from the name in each `import` to that file's place in the project


class Project(NamedTuple):
    files: tuple[ProjectFile, ...]  # the main file first
    params: Mapping[str, str]  # each value as Foescript text
    assets: Mapping[str, bytes] = {}  # as in the Plan
