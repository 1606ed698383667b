"""Real players: the reflex test, and reading their reaction times from files."""
