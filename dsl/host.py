"""The words and signals that an embedding program adds to the language, as the compiler sees them."""

from collections.abc import Iterable

from .syntax.foreign import FOREIGN_KEYWORDS
from .syntax.roles import RESERVED, STATEMENT_WORDS
from .words import FUNCTIONS, STATS, TRIGGERS, VALUES, VERBS, WINDOW_SIGNALS, Word

_BUILT_IN = frozenset((*VERBS, *FUNCTIONS, *VALUES, *STATS, *RESERVED, *STATEMENT_WORDS, "pick", "test"))


class HostWords:
    """A word with a `type` is a function, and any other is a verb. Raises ValueError for a bad name."""

    def __init__(self, words: Iterable[Word] = (), signals: Iterable[str] = ()) -> None:
        self.words: dict[str, Word] = {}
        for word in words:
            _check_name("word", word.name, word.name in _BUILT_IN or word.name in FOREIGN_KEYWORDS)
            if self.words.setdefault(word.name, word) is not word:
                raise ValueError(f"two of the host's words are called `{word.name}`")
        self.functions = {name: word for name, word in self.words.items() if word.type}
        self.verbs = {name: word for name, word in self.words.items() if not word.type}
        self.signals = tuple(signals)
        for name in self.signals:
            _check_name("signal", name, name in (*TRIGGERS, *WINDOW_SIGNALS, *RESERVED))

    def hides(self, name: str, form: str) -> bool:
        """Whether a script means the host's word, and not the library's declaration of this form."""
        if form == "func":
            return name in self.functions
        return form in ("action", "status") and name in self.verbs


def _check_name(noun: str, name: str, is_taken: bool) -> None:
    if is_taken:
        raise ValueError(f"`{name}` is built into Foescript; give the host's {noun} another name")
    if not name.isidentifier():
        raise ValueError(f"a script cannot write {name!r}; give the host's {noun} a name of one word")
