"""What the analyses of Ratscrew and the slap games share."""
