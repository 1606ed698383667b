"""Arithmetic: from tallies to estimates and their intervals. Nothing here writes a sentence."""
