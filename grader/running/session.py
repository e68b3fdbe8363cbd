"""The grader's end of one submission's worker: ask, check the reply, notice a death."""

import pickle
import re
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from grader.running.messages import Begin, Reply, Request, Try
from grader.sandbox import Child, Died, Launcher, Overran
from grader.text import Text

GARBLED = Text(fr="il a envoyé des données illisibles", en="it sent data that cannot be read")

# As Python, SQLite and numpy say it.
_NO_ROOM = re.compile(r"No space left|quota exceeded|disk is full|enough space|requested and")

_decode_reply = msgspec.msgpack.Decoder(Reply).decode


@dataclass(frozen=True)
class Death:
    """The worker ended by itself, or sent what is not a reply."""

    reason: Text


class Session:
    """After a death or a hard kill `alive` is false, until `start` makes a new worker."""

    def __init__(self, launcher: Launcher, files: Mapping[str, bytes], begin: Begin) -> None:
        self._launcher, self._files, self._begin = launcher, files, begin
        self._child: Child | None = None
        self._cpu_of_earlier_workers = 0.0
        self._granted_in_vain = 0.0

    @property
    def alive(self) -> bool:
        return self._child is not None

    @property
    def seconds_used(self) -> float:
        """CPU time as we measure it. A request cut off while asleep counts for its whole limit."""
        cpu = self._cpu_of_earlier_workers + (self._child.cpu_seconds() if self._child else 0)
        return max(cpu, self._granted_in_vain)

    def start(self) -> None:
        self.close()
        self._child = self._launcher.start(self._files)
        self._child.send(pickle.dumps(self._begin))

    def ask(self, request: Request | Try) -> Reply | Death:
        assert self._child is not None
        try:
            self._child.send(pickle.dumps(request))
            reply = _decode_reply(self._child.receive(request.seconds))
            raised = [call.raised.message for call in reply.returned if call.raised]
            blames_disk = any(map(_NO_ROOM.search, raised))
            self._child.check_room(has_failed=bool(raised), blames_disk=blames_disk)
        except Overran:
            self.close()
            reply = Reply(out_of_time=True)
        except (Died, msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            self.close()
            return Death(error.reason if isinstance(error, Died) else GARBLED)
        # Memory that the code still holds would make the next answers fail too.
        if any(call.raised and "MemoryError" in call.raised.kind for call in reply.returned):
            self.close()
        self._granted_in_vain += request.seconds if reply.out_of_time else 0
        return reply

    def close(self) -> None:
        if child := self._child:
            self._child = None
            self._cpu_of_earlier_workers += child.cpu_seconds()
            child.close()
