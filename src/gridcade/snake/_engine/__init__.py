"""The rules of Snake: a `Position`, and the `step` that changes it.

`body`, `position`, `step` and `tails_first` are plain Python that Cython compiles. Users' programs
call them, so the first line of each turns on every check that Python itself would make.
"""
