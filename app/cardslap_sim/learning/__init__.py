"""Learns about the players from `played`, and checks the model against it. docs/learning.md has the method."""
