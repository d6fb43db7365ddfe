"""The fast paths: many shoes side by side, so that no card costs a branch.

A round on its own is slow because the processor cannot guess whether a hand will draw. So `machine`
joins the lookups and the strategy into one table that takes a hand from card to card, and the lanes
never wait for each other. `by_box` plays any number of boxes on it. `by_card` is faster still for
one box, on the table of whole rounds that `whole_rounds` makes of it. `shuffle`, `shoes` and
`tally` serve both.
"""
