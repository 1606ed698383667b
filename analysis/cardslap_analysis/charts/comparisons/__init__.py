"""Charts across scenarios."""
