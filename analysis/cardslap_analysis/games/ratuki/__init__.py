"""Ratuki's metrics, findings and charts."""
