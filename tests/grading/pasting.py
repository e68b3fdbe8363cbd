import os
import subprocess
import sys


def run_after(source, code, folder):
    """Run a failing call's code as a student would, at the end of their file."""
    (folder / "pasted.py").write_text(f"{source}\n{code}\n", encoding="utf-8")
    return subprocess.run(
        [sys.executable, folder / "pasted.py"],
        capture_output=True,
        text=True,
        env={**os.environ, "MPLBACKEND": "agg"},
        timeout=120,
    )
