"""Monte Carlo: real shoes dealt at speed, and what a counter learns from them."""
