"""Ways to play: charts, chart files and counting systems."""
