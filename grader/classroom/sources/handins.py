"""What one student or group handed in."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.classroom.sources.tree import Node, read_nodes, sample_nodes
from grader.classroom.storage.store import Platform
from grader.errors import UserError
from grader.text import Text

_NOTHING = Text(
    fr="{names} : aucun fichier .py ou .ipynb dans ce rendu.",
    en="{names}: there is no .py or .ipynb file in this submission.",
)


@dataclass(frozen=True, slots=True)
class Handin:
    # Tells it from every other, and is the same in the next download.
    identity: str
    name: str
    # Its files and folders, by the names that the student gave them.
    nodes: Mapping[str, Node]
    platform: Platform = "plain"
    platform_id: str = ""
    upload_id: str = ""
    group: bool = False
    late: bool = False
    notes: tuple[Text, ...] = ()
    # Why there is nothing to read.
    problem: Text | None = None

    def sample(self) -> dict[str, bytes]:
        """Enough of a hand-in that cannot be read to tell it from the next one."""
        return sample_nodes(self.nodes)

    def read(self) -> dict[str, bytes]:
        if self.problem:
            raise UserError(self.problem)
        if files := read_nodes(self.nodes):
            return files
        raise UserError(_NOTHING.fill(names=", ".join(e.name for e in self.nodes.values())))
