"""Rules and players together: a setup, its ladder, and what is not known about it."""
