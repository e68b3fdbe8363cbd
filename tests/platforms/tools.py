"""What `.ci/platforms` installs, and how to put packages into its Pythons."""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = CHECKOUT / "docs" / "examples"
TYPICAL_MISTAKES = EXAMPLES / "submissions" / "typical_mistakes.py"
# The `grader` fixture turns the search off.
WITH_REPAIRS = {"GRADER_NO_REPAIRS": ""}


def tool(name):
    assert "PLATFORM_TOOLS" in os.environ, "run these tests with .ci/platforms"
    return Path(os.environ["PLATFORM_TOOLS"]) / name


def succeed(*command, **options):
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def uv(*arguments):
    """Unlike pip, it chooses the dependencies of another system than this one."""
    return succeed(sys.executable, "-m", "uv", *arguments)


def verdicts(result):
    """What must not depend on the platform, from a result's JSON."""
    return {
        e["id"]: (e["status"], e["score"], e["mistake"], e["repair"] and e["repair"]["lines"])
        for e in result["exercises"]
    }
