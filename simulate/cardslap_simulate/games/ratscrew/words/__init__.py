"""Ratscrew in words: its card, its patterns, and what the model assumes."""
