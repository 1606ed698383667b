"""Findings, charts and tables as HTML pages."""
