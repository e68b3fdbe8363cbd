"""Lists of students, as instructors and platforms save them."""
