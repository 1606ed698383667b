"""What Python calls: the public functions, and `Config`."""
