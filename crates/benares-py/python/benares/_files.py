"""Writing to open files of any kind, without losing a byte."""

from __future__ import annotations

import codecs
import io
import time
from typing import Any, Callable


def sink(file: Any) -> Callable[[bytes], object]:
    """A function that writes a whole block of UTF-8 to a text file or a binary one, or raises."""
    if not isinstance(file, io.TextIOBase) and not hasattr(file, "encoding"):
        return lambda block: _write_all(file, block)
    decode = codecs.getincrementaldecoder("utf-8")().decode
    raw = getattr(file, "buffer", None)
    if not isinstance(raw, io.RawIOBase):
        return lambda block: file.write(decode(block))
    # A text file with no buffer, as stdout is under `python -u`, takes no notice of a short write.
    file.flush()
    encode = codecs.getincrementalencoder(file.encoding)(file.errors).encode
    return lambda block: _write_all(raw, encode(decode(block)))


def _write_all(file: Any, block: bytes) -> None:
    while block:
        written = file.write(block)
        if written is None and not isinstance(file, io.RawIOBase):
            # It does not count what it writes, and so has taken it all.
            return
        if not written:
            time.sleep(0.001)
        block = block[written or 0 :]
