"""Runs the worker under Pyodide in Deno, which grants it nothing but one folder to read."""
