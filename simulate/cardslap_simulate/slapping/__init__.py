"""What Ratscrew and the slap games share."""
