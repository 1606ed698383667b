"""What `balance` and `tactics` share: trials of many tables, their journal, and the search for a best reply."""
