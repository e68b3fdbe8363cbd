"""Prove an assignment sound."""
