"""The engine again, on unknown values: every conversation of a scenario as one formula, for z3.

What it cannot follow, it allows to come out any way. So "impossible" is a proof, and "possible" counts only once
`playing` has made the real engine do it.
"""
