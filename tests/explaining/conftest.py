import pytest

SEARCHING = {"GRADER_NO_REPAIRS": ""}


@pytest.fixture(scope="session")
def search(check):
    """`check`, with the search for repairs on."""

    def run(submission, *arguments, env=None, **options):
        return check(submission, *arguments, env=SEARCHING | (env or {}), **options)

    return run
