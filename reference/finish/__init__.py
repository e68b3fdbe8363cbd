"""Section 4: to finish."""
