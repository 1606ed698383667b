"""Ratuki in vector lanes: the very same games as the scalar kernel's, for the usual tables."""
