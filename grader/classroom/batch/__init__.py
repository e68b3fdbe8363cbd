"""`grader batch`: from the hand-ins of a class to its output folder."""
