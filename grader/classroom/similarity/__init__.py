"""Answers that are unusually alike."""
