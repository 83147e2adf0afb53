"""One sheet in, its results out: the worker, its supervisor and their limits."""
