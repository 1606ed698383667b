"""One person: their traits, the profiles that fill them in, and their reflexes."""
