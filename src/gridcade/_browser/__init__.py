"""The front end for a web browser: its loop, its input and its implementation of `Image`.

It runs on Pyodide in a worker, and reaches the browser only through a `Bridge`. The JavaScript on
the other side is in the `site` folder.
"""
