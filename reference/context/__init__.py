"""1.1 Context."""
