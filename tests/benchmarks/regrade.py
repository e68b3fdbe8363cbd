"""Run `python -m tests.benchmarks.regrade [ID...]`: CPU time after one exercise has changed."""

import resource
import shutil
import sys
import tempfile
from itertools import product
from pathlib import Path

import click

from grader.paths import bundled_folder
from tests.benchmarks.measure import run
from tests.benchmarks.submissions import write_class

GRADER = [sys.executable, "-m", "grader"]
EXERCISES = ("f_measure", "smote", "compare_sampling")
# After a new mistake the wrong answers run again, and after a new solution they all do.
ADDED = {
    "mistake": "@mistake({id!r}, fr='Toujours zéro.', en='Always zero.')",
    "solution": "@solution({id!r})",
}
MODULE = """\
from grader.author import mistake, solution

{decorator}
def added_{kind}(*arguments):
    return 0
"""


def cpu_seconds():
    """Of every process that has ended, the students' included."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@click.command()
@click.argument("exercises", nargs=-1)
@click.option("--size", default=16, help="Submissions, which each answer all the exercises.")
def main(exercises, size):
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for package in ("exercises", "reference"):
            shutil.copytree(bundled_folder() / package, work / "course" / package)
        # This also compiles the course, so that the first run does not pay for it.
        run([*GRADER, "solution", "solution.py", "--assignment", "course"], cwd=work)
        write_class(work / "in", size, (work / "solution.py").read_text("utf-8"))

        def batch():
            options = ("--assignment", "course", "--seed", 1, "--jobs", 1, "--lang", "en")
            start = cpu_seconds()
            done = run([*GRADER, "batch", "in", "--out", "out", *options], cwd=work, cores=2)
            assert f"graded: {size}." in done.output, done.output
            return cpu_seconds() - start

        first = batch()
        click.echo(f"| First run, {size} submissions | {first:.1f} s |")
        for name, kind in product(exercises or EXERCISES, ADDED):
            code = MODULE.format(decorator=ADDED[kind].format(id=name), kind=kind)
            (work / f"course/reference/zz_{kind}_{name}.py").write_text(code, encoding="utf-8")
            again = batch()
            click.echo(f"| A {kind} added to `{name}` | {again:.1f} s, {again / first:.0%} |")


main()
