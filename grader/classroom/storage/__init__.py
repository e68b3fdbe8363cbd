"""What an output folder keeps between runs, and how it is written safely."""
