"""The user's cache folder. Each file begins with a hash of the rest, so that damage is never taken for content."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_cache_path

from .drafts import replacing

_SEAL_BYTES = hashlib.sha256().digest_size


def cache_home() -> Path:
    return Path(os.environ.get("FOE_CACHE") or user_cache_path("foescript"))


def read_sealed(path: Path) -> bytes | None:
    """None if it is damaged. Raises OSError if it cannot be read."""
    sealed = path.read_bytes()
    seal, content = sealed[:_SEAL_BYTES], sealed[_SEAL_BYTES:]
    return content if seal == hashlib.sha256(content).digest() else None


def write_sealed(path: Path, content: bytes) -> None:
    """All or nothing, since another start may be reading or writing it. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(hashlib.sha256(content).digest() + content)
