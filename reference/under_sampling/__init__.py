"""Section 2.1: under-sampling."""
