"""Show a `Result`: as a page, in a terminal, and in the formats that scripts and CI read."""
