"""Retake the screenshots of the feedback page: `python docs/images/retake.py`."""

import subprocess
import sys
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
SUBMISSION = HERE.parent / "examples" / "submissions" / "typical_mistakes.py"
# Few enough for the score and the first picture to share a screen.
ONLY = "tomek_links,edited_nn,smote,borderline_smote,safe_level_smote,total_cost,final_model_text"
WIDTH = 900


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, device_scale_factor=1.5)
        for lang, name in (("en", "feedback.png"), ("fr", "feedback-fr.png")):
            feedback = Path(folder, f"{lang}.html")
            options = ["--only", ONLY, "--seed", "1", "--lang", lang, "--html", str(feedback)]
            subprocess.run([sys.executable, "-m", "grader", "check", str(SUBMISSION), *options])
            page.goto(feedback.as_uri())
            bottom = page.evaluate(
                "document.querySelector('#tomek_links .figures').getBoundingClientRect().bottom"
            )
            clip = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + 4}
            page.screenshot(path=HERE / name, clip=clip)


if __name__ == "__main__":
    main()
