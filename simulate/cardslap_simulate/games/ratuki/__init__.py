"""Ratuki."""
