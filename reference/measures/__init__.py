"""1.2 Measures."""
