"""The parts of bench.py. Each makes one table."""
