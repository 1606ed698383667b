"""The reflex test: a slapping game in one web page."""
