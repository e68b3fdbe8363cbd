"""Frames of bytes over a pair of pipes."""

import os
import struct

from grader.sandbox.limits import FRAME_SIZE, MB

_MAGIC = b"\xf9grader\x01"
_HEADER = struct.Struct(f"<{len(_MAGIC)}sQ")


class NotAFrame(Exception):
    """The other end wrote something else than a frame."""


class FrameTooLarge(Exception):
    """The other end announced a frame over the limit."""


class Channel:
    """Blocking at both ends: the supervisor gets out of a wait by killing the child."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    def send(self, frame: bytes) -> None:
        unsent = memoryview(_HEADER.pack(_MAGIC, len(frame)) + frame)
        while unsent:
            unsent = unsent[os.write(self._outgoing, unsent) :]

    def receive(self) -> bytes:
        """The next frame. Raises EOFError once the other end is closed."""
        header = b""
        while len(header) < _HEADER.size:
            header += self._read(_HEADER.size - len(header))
            if not _MAGIC.startswith(header[: len(_MAGIC)]):
                raise NotAFrame
        missing = _HEADER.unpack(header)[1]
        if missing > FRAME_SIZE:
            raise FrameTooLarge
        chunks = []
        while missing:
            chunks.append(self._read(min(missing, MB // 16)))
            missing -= len(chunks[-1])
        return b"".join(chunks)

    def close(self) -> None:
        descriptors = (self._incoming, self._outgoing)
        self._incoming = self._outgoing = -1
        for descriptor in descriptors:
            if descriptor >= 0:
                os.close(descriptor)

    def _read(self, size: int) -> bytes:
        if chunk := os.read(self._incoming, size):
            return chunk
        raise EOFError
