"""Section 2.3: practice on real data."""
