"""Keep what has a hash from arriving as something that has none."""

from typing import Any, SupportsFloat

import numpy as np

from grader.values.channel import Writer
from grader.values.kinds import missing, spans, texts, times
from grader.values.standins import Opaque


def as_key(key: Any, writer: Writer) -> Any:
    """What stands for a key, a member or a label. A range, sent as a list, could not be one."""
    if writer.exact or type(key) in (str, int):
        return key
    if isinstance(key, tuple | frozenset):
        parts = (as_key(part, writer) for part in key)
        return tuple(parts) if isinstance(key, tuple) else frozenset(parts)
    plain = isinstance(key, complex | Opaque | SupportsFloat) and not isinstance(key, np.ndarray)
    is_scalar = plain or any(kind.holds(type(key)) for kind in (missing, spans, texts, times))
    return key if is_scalar else Opaque.of(key)
