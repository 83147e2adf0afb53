"""Exact odds: every way that a round can go, weighed by its chance."""
