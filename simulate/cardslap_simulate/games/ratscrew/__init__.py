"""Egyptian Ratscrew."""
