"""What a search for tactics found: as plain data, in sentences, in charts and as a page."""
