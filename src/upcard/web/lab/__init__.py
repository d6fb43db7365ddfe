"""The lab's routes. The solver and the simulator are imported late, as they may have to compile."""
