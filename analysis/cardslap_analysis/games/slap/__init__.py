"""What a slap game's games show."""
