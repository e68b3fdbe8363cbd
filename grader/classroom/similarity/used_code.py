"""The student's other statements that an answer rests on: when they change, so does the answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from hashlib import sha256

from grader.model.results import Result
from grader.submission import Submission
from grader.submission.statements import Statement

# For one answer. What lies beyond is kept as a digest.
_MOST_CHARACTERS = 20_000


def used_code(result: Result, submission: Submission) -> Iterator[tuple[str, str]]:
    """By exercise id: helpers, constants and what they use in turn, in any of the files."""
    sources: dict[str, list[Statement]] = defaultdict(list)
    for file in (*submission.helpers, submission):
        for statement in file.statements:
            if statement.is_stub:
                continue
            for name in statement.binds | statement.fills:
                sources[name].append(statement)
            if file is not submission:
                sources[file.module].append(statement)
    for exercise in result.graded:
        if not exercise.code:
            continue
        room, beyond = _MOST_CHARACTERS, sha256()
        for statement in _reached(exercise.id, sources):
            code = statement.excerpt.code
            if statement.is_import or statement.excerpt == exercise.code:
                continue
            room -= len(code)
            if room >= 0:
                yield exercise.id, code
            else:
                beyond.update(code.encode(errors="replace"))
        if room < 0:
            yield exercise.id, f"# … {beyond.hexdigest()[:16]}"


def _reached(name: str, sources: Mapping[str, list[Statement]]) -> Iterator[Statement]:
    names, known, visited = [name], {name}, set()
    for current in names:
        for statement in sources.get(current, ()):
            if id(statement) in visited:
                continue
            visited.add(id(statement))
            yield statement
            # `from tools import f as g` leads to `f` only by way of the module.
            is_renamed = statement.is_import and " as " in statement.excerpt.code
            used = statement.uses | {statement.module} if is_renamed else statement.uses
            names += sorted(used - known)
            known |= used
