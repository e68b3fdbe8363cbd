"""What an instructor hands out: the starter, the solution and the students' kit."""
