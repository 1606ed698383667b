"""What is counted, said and drawn for each game."""
