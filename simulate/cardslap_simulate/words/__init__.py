"""Settings in plain words, in any game."""
