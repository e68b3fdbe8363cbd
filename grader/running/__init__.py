"""Run a student's code in another process, which computes and never judges."""
