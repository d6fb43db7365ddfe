"""A package, so that the browser stops after its tests: while it runs, `asyncio.run` cannot."""
