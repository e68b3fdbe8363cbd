"""Run `python -m tests.benchmarks`: the table of docs/performance.md, all from one run."""

import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

import click

from tests.benchmarks.measure import run
from tests.benchmarks.peers import PEERS, install
from tests.benchmarks.submissions import TEN, write_class

GRADER = [sys.executable, "-m", "grader"]
SEED = 1


def report(measure, value):
    click.echo(f"| {measure} | {value} |")


def batch(source, *options, cores=1, repairs=False):
    out = source.with_name("out")
    shutil.rmtree(out, ignore_errors=True)
    command = [*GRADER, "batch", source, "--out", out, "--seed", SEED, "--jobs", cores, *options]
    command += [] if repairs else ["--no-repairs"]
    done = run(command, cores=cores, memory=cores == 1)
    assert len(list(out.glob("students/*/feedback.html"))) == len(list(source.iterdir()))
    return done


def students_code(source, *only):
    return [sys.executable, "-m", "tests.benchmarks.students_time", source, SEED, *only]


def own_share(source, seconds, *only):
    return 1 - float(run(students_code(source, *only)).output.split()[-1]) / seconds


def gain_of_two_cores(source):
    """The most that any program could gain: two processes that share nothing, against one."""
    line = shlex.join(map(str, students_code(source, *TEN.split(","))))
    alone = run(["/bin/sh", "-c", line]).seconds
    return 2 * alone / run(["/bin/sh", "-c", f"{line} & {line}; wait"], cores=2).seconds


@click.command()
@click.option(
    "--peers", "environments", type=Path, default=".venv/peers", help="Kept between runs."
)
@click.option("--sample", default=6, help="Submissions given to each peer.")
@click.option("--size", default=300, help="Submissions in the class.")
@click.option("--full-size", default=100, help="Submissions that answer all the exercises.")
def main(environments, sample, size, full_size):
    tools = {name: install(name, environments.resolve() / name) for name in PEERS}
    with tempfile.TemporaryDirectory() as scratch:
        work, peers = Path(scratch), {}
        for name, grade in PEERS.items():
            (work / name).mkdir()
            peers[name] = grade(run, tools[name], work / name, sample)
            report(f"{name}, per submission", f"{peers[name]:.2f} s")

        ten = write_class(work / "ten", size)
        files = sorted(ten.iterdir())[:sample]
        check = [*GRADER, "check", "--no-repairs", "--only", TEN, "--html", work / "page.html"]
        run([*check, files[0]], codes=(0, 1))
        cold = median(run([*check, file], codes=(0, 1)).seconds for file in files)
        plain = median(run([sys.executable, file]).seconds for file in files)
        report("`python FILE`", f"{plain:.2f} s")
        report("Cold `check`", f"{cold:.2f} s, {cold / peers['pytest']:.2f}× pytest's time")

        one = batch(ten, "--only", TEN)
        each = one.seconds / size
        faster = min(peers.values()) / each
        report(f"Ten exercises, batch of {size}", f"{each * 1000:.0f} ms, {faster:.1f}× faster")
        searched = batch(ten, "--only", TEN, repairs=True).seconds / size
        faster = min(peers.values()) / searched
        report("The same, with repairs", f"{searched * 1000:.0f} ms, {faster:.1f}× faster")
        report("Own share, ten exercises", f"{own_share(ten, one.seconds, *TEN.split(',')):.0%}")

        run([*GRADER, "solution", work / "solution.py"])
        every = write_class(work / "every", full_size, (work / "solution.py").read_text("utf-8"))
        full = batch(every).seconds
        ratio = full / full_size / peers["pytest"]
        report("All exercises", f"{full / full_size:.2f} s, {ratio:.2f}× pytest's time for ten")
        report("Own share, all exercises", f"{own_share(every, full):.0%}")

        large = write_class(work / "large", 10 * size)
        many = batch(large, "--only", TEN)
        report(
            f"{10 * size} submissions against {size}",
            f"time per submission {many.seconds / one.seconds / 10:.2f}×, peak memory "
            f"{many.peak_bytes / one.peak_bytes:.2f}× ({many.peak_bytes / 2**20:.0f} MB)",
        )
        both = batch(ten, "--only", TEN, cores=2).seconds
        report(f"Two cores against one, batch of {size}", f"{one.seconds / both:.2f}×")
        report("This machine's own gain from two cores", f"{gain_of_two_cores(ten):.2f}×")


main()
