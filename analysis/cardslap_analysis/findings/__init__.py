"""Prose: estimates as sentences."""
