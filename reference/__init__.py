"""The secret half of the assignment: solutions, known mistakes and rubrics."""
