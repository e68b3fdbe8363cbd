from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "docs/examples/submissions/typical_mistakes.py"
MISTAKES = {
    "f_measure": "beta-not-squared",
    "recall_at_k": "prints-result",
    "tomek_links": "not-mutual",
    "edited_nn": None,
    "smote": "away-from-the-neighbour",
    "balanced_class_weights": "misnamed",
}


def test_the_sample_s_page_names_and_draws_its_mistakes(check, browser):
    checked = check(SAMPLE, "--only", ",".join(MISTAKES), "--seed", 1)
    page = browser.new_page()
    page.set_content(checked.html)
    for name, slug in MISTAKES.items():
        assert checked[name]["mistake"] == slug
        assert page.is_visible(f"#{name} .notice") == bool(slug)
    assert page.is_visible("#tomek_links svg[role=img] .missing")
    assert page.is_visible("#smote svg[role=img] .faulty")
    assert page.inner_text("#balanced_class_weights .outcome b") == "Not found"
