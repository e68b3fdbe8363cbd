"""Find who handed in what, in a folder or a platform's download. Nothing is unpacked."""

from grader.classroom.sources.discovery import open_source
from grader.classroom.sources.handins import Handin

__all__ = ["Handin", "open_source"]
