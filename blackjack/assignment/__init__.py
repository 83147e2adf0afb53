"""The assignments' own functions, written for a beginner to read."""
