"""Writes changed values into a config's text, and keeps its comments."""
