"""The `Course` value, and the content of this unit: its tasks and their judges."""
