"""The course as a static web site: a start page, and JupyterLite with the Pyodide kernel."""
