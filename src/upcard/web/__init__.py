"""The server. `static` holds the pages, which have no rules in them."""
