"""Checks, hints, known mistakes and the guard against endless loops."""
