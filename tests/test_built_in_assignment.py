def test_it_validates(grader):
    process = grader("validate", "--seeds", "1", "--seed", "1000")
    assert process.returncode == 0, process.stdout
    assert process.stdout.endswith("on 1 seed(s): 0 hole(s).\n")
