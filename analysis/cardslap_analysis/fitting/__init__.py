"""Reflex distributions and error rates from measured trials."""
