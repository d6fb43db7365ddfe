"""The game itself: cards, chips, rules and one round, with no I/O, clock or hidden state."""
