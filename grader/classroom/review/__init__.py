"""The local page on which a person marks written answers and overrides automatic marks."""
