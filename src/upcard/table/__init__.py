"""A table that people sit at: seats, turns, timers, the passing bank and fair shoes.

It does no I/O. `apply.apply` takes a table, a command, the players' chips and the time, and
gives back the next table and what to book.
"""
