"""The `Course` value, and how one is read from its folder: its sheets, and a file for each task."""
