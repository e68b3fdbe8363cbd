"""What an author writes. Authors import these names from `grader.author`."""
