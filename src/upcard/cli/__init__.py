"""The command line: one small module per command, each importing its work only when it runs."""
