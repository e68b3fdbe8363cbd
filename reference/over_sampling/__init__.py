"""Solutions, variants and mistakes of the section on over-sampling."""
