"""The language server: `dsl.analysis`, spoken in the Language Server Protocol."""

import gc

from ...dsl import compile_source
from . import navigation, problems, structure, writing
from .server import Server

# A compile makes many objects and few cycles, so looking for cycles as often as Python does is wasted.
# Much less often, and one look would be a pause that shows.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def serve() -> None:
    server = Server()
    for features in (problems, writing, navigation, structure):
        features.register(server)
    compile_source("")  # builds the parser before the first keystroke
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    server.start_io()
