"""A slap game with a deck and rules of its own: Snap, Taco Cat, Halli Galli and their like."""
