"""Ratscrew's metrics, findings and charts."""
