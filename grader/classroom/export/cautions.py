"""What an instructor should know before uploading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.classroom.export.grades import state_of
from grader.classroom.storage.store import Record
from grader.text import Language, Text

_NAMES_SHOWN = 20

UNFINISHED = Text(
    fr="`grader batch` est en cours ou a été interrompu : il peut manquer des copies.",
    en="`grader batch` is running or was interrupted: submissions may be missing.",
)
UNMATCHED = Text(
    fr="Copie sans ligne correspondante dans {file}", en="Submission with no matching row in {file}"
)
ABSENT = Text(
    fr="Aucune copie trouvée, note laissée vide", en="No submission found, grade left empty"
)
LOOSELY_MATCHED = Text(
    fr="Attribution d'après une partie du nom du fichier, à vérifier",
    en="Matched on a part of the file's name, please check",
)
UNDATED = Text(
    fr="Date de remise inconnue (elle vient de la feuille Moodle, ou d'une colonne « Remis le » "
    "de `--roster`), aucun retard compté",
    en="Date of submission unknown (it comes from the Moodle worksheet, or a Submitted column "
    "of `--roster`), no lateness counted",
)
LATE_BY_UNKNOWN = Text(
    fr="En retard d'après Canvas, sans date : un jour compté, ou aucun en cas de prolongation",
    en="Late according to Canvas, with no date: one day counted, or none with an extension",
)
PENALISED = Text(fr="Pénalité de retard", en="Late penalty")
ABSENT_BUT_GRADED = Text(
    fr="Aucune copie trouvée, la note qui figure déjà dans {file} est conservée",
    en="No submission found, the grade that is already in {file} is kept",
)
DRAFT = Text(
    fr="Brouillon d'après Moodle, jamais remis, mais noté comme un travail définitif",
    en="Draft according to Moodle, never submitted, but graded as if it were final",
)
_STATES = {
    "ungradable": Text(
        fr="Copie impossible à corriger, note laissée vide (notez-la dans `grader review`)",
        en="Submission that could not be graded, grade left empty (mark it in `grader review`)",
    ),
    "internal": Text(
        fr="Erreur interne du correcteur, note laissée vide (relancez `grader batch`, ou notez "
        "l'exercice dans `grader review`)",
        en="Internal error of the grader, grade left empty (run `grader batch` again, or mark "
        "the exercise in `grader review`)",
    ),
}
_UNMARKED = Text(
    fr="Réponses rédigées pas encore notées, qui comptent pour 0 (voir `grader review`)",
    en="Unmarked written answers, which count as 0 (see `grader review`)",
)
_STALE = Text(
    fr="Réponse modifiée depuis qu'elle a été notée, ancienne note gardée",
    en="Answer changed since it was marked, earlier mark kept",
)
_DROPPED = Text(
    fr="Note donnée à une question retirée du lot, qui ne compte plus",
    en="Mark on a question that was dropped from the batch, which no longer counts",
)
_WITHDRAWN = Text(
    fr="Copie absente de la dernière source, exportée d'après la correction précédente",
    en="Submission gone from the latest source, exported as it was graded before",
)
_LINE = Text(fr="{caution} [{count}] : {names}", en="{caution} [{count}]: {names}")


@dataclass(frozen=True)
class Cautions:
    _concerned: dict[Text, list[str]] = field(default_factory=dict)

    def add(self, caution: Text, *names: str) -> None:
        self._concerned.setdefault(caution, []).extend(names)

    def inspect(self, marked: Record, stale: Sequence[str], dropped: Sequence[str]) -> None:
        if caution := _STATES.get(state_of(marked.result)):
            self.add(caution, marked.student)
        if marked.result.pending:
            self.add(_UNMARKED, marked.student)
        if stale:
            self.add(_STALE, f"{marked.student} ({', '.join(stale)})")
        if dropped:
            self.add(_DROPPED, f"{marked.student} ({', '.join(dropped)})")
        if marked.withdrawn:
            self.add(_WITHDRAWN, marked.student)

    def lines(self, lang: Language, shorten: bool = False) -> Iterator[str]:
        for caution, names in self._concerned.items():
            cut = shorten and len(names) > _NAMES_SHOWN
            shown = "; ".join([*names[:_NAMES_SHOWN], "… (warnings.txt)"] if cut else names)
            line = _LINE.fill(caution=caution, count=len(names), names=shown) if names else caution
            yield "".join(c if c.isprintable() else " " for c in line.render(lang))
