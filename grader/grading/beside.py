"""Put the course's files beside a submission."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from grader.submission import Submission


def with_course_files(submission: Submission, files: Mapping[str, bytes]) -> Submission:
    """They replace the student's copies, which may have been altered or saved again."""
    if not files:
        return submission
    # A notebook kept in a sub-folder reads either `data/x.csv` or `../data/x.csv`.
    folders = (PurePosixPath(submission.file).parent, PurePosixPath())
    ours = {str(folder / name): content for folder in folders for name, content in files.items()}
    # A student's file named `data` would stand in the way of `data/x.csv`.
    taken = {str(path) for name in ours for path in (name, *PurePosixPath(name).parents)}
    theirs = {name: content for name, content in submission.beside.items() if name not in taken}
    helpers = tuple(helper for helper in submission.helpers if helper.file not in ours)
    return replace(submission, beside=ours | theirs, helpers=helpers)
