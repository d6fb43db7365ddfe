"""Each drill is a generator: it yields a `Prompt`, is sent the answer, and yields `Feedback`."""
