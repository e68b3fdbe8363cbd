"""Retake the manual's screenshots: `python docs/images/retake.py`."""

import re
import subprocess
import sys
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

HERE = Path(__file__).resolve().parent
SUBMISSION = HERE.parent / "examples" / "submissions" / "typical_mistakes.py"
CLASS = HERE.parent / "examples" / "class"
GRADER = [sys.executable, "-m", "grader"]
# Few enough for the score and the first picture to share a screen.
ONLY = "tomek_links,edited_nn,smote,borderline_smote,safe_level_smote,total_cost,final_model_text"
CLASS_ONLY = "f_measure,h1_scores,h2_scores,beta_role_text,tomek_links,smote"
WIDTH = 900


def take_feedback(browser: Browser, folder: Path) -> None:
    page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, device_scale_factor=1.5)
    for lang, name in (("en", "feedback.png"), ("fr", "feedback-fr.png")):
        feedback = folder / f"{lang}.html"
        options = ["--only", ONLY, "--seed", "1", "--lang", lang, "--html", feedback]
        subprocess.run([*GRADER, "check", SUBMISSION, *options, "--fail-under", "0"], check=True)
        page.goto(feedback.as_uri())
        bottom = page.evaluate(
            "document.querySelector('#tomek_links .figures').getBoundingClientRect().bottom"
        )
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + 4}
        page.screenshot(path=HERE / name, clip=clip)


def take_class_report(browser: Browser, results: Path) -> None:
    files = [CLASS / "moodle.zip", "--roster", CLASS / "worksheet.csv", "--out", results]
    options = ["--only", CLASS_ONLY, "--timeout", "1", "--seed", "1", "--lang", "en"]
    subprocess.run([*GRADER, "batch", *files, *options], check=True)
    page = browser.new_page(viewport={"width": 1100, "height": 1060})
    page.goto((results / "index.html").as_uri())
    page.screenshot(path=HERE / "class-report.png")


def take_review(browser: Browser, results: Path) -> None:
    command = [*GRADER, "review", results, "--lang", "en", "--marker", "Ada"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            page = browser.new_page(viewport={"width": 1100, "height": 720})
            page.goto(f"{address}question?id=beta_role_text")
            page.keyboard.type("1cIn which application would you not take β = 1?\n\n")
            page.wait_for_selector("[data-show=saving]", state="detached")
            page.screenshot(path=HERE / "review.png")
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=which("chromium"))
        take_feedback(chromium, Path(scratch))
        take_class_report(chromium, Path(scratch, "results"))
        take_review(chromium, Path(scratch, "results"))
