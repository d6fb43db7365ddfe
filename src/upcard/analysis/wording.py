"""Figures in the words that both the terminal and the printed page use."""


def edge_in_words(ev: float) -> str:
    """A value as players quote it: "house edge 0.403%"."""
    return f"{'player' if ev > 0 else 'house'} edge {abs(ev):.3%}"
