"""A slap game in words."""
