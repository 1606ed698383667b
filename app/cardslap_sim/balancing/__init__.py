"""The search for house rules that meet a table's goals."""
