"""What outlasts the process: players, the ledger, tables, rounds and shoes, in one SQLite file."""
