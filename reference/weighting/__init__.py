"""3 Weighting errors."""
