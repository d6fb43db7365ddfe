"""Exact answers: the solver, charts by total, odds and the values of side bets."""
