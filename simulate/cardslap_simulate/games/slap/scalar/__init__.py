"""The kernel that plays one game at a time."""
