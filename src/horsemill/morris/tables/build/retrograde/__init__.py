"""The values of two subspaces that slide into each other, worked out backwards from their exits.

An exit is a capture or a placement, which leads to a finished table. `seeding` gives each position its first
byte of `states`: what its best exit says, or else a count of its quiet moves. `levels` then settles the
positions in order of their distance. At each level, `frontier` finds those that have just been settled and
posts them to `mailboxes`, which sort them by the row of their predecessors, and `notifying` tells those: a
loss wins them, and a win takes one off their count. `confirming` counts the quiet moves of a position whose
exits all lose, once its level has come; or `releasing` takes the exits off a count that was made at once.
"""
