"""Frozen data: what authors write, the entries of the key, and what grading found."""
