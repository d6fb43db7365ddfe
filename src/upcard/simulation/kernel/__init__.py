"""The compiled core. It shares data with the engine but no logic, so that each checks the other.

`layout` gives the records that kernels work on, and `encoding` fills them. `round` plays any
round, and `general` any table. `lockstep` is faster for one box at a common table: it runs the
transition table from `machine` over many shoes at once, and hands rare rounds to `round`.
"""
