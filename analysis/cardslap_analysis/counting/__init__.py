"""From a kernel's arrays to what is tallied and stored, in any game."""
