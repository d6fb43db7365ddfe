"""The table, the drills and each command's results, as text."""
