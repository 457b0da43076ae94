"""Symbolic execution of the engine: all conversations of a scenario as one formula, for z3.

What it cannot encode is left unconstrained. So "impossible" is a proof, and "possible" counts only once the real engine
has done it. Start at `explorer`, which the proofs and test generation call. Each layer uses those above it:

Values
    terms        formulas as SMT-LIB text
    values       symbolic values, and how two compare
    usage        what the scenarios compare each field with
    environment  what users, callers, endpoints and the clock can supply
    scope        the fields as one step sees them, and conditions on them
    expressions  templates and expressions
One step, as in `runtime`, whose compiled nodes say which rules apply and what each action waits for
    step         places, goals and edges
    actions      a node's actions, from their declarations
    routing      the routing order
    inputs       one step for each kind of input that can come at a place
All conversations
    flow         the control-flow graph of places, and its loops
    formula      the formula with loops unrolled, from which examples come
    summary      the formula with loops summarised, from which proofs come
Queries
    solver       z3, within a budget
    windows      a query on a few steps, in place of the whole formula
    decider      which of many goals can happen
Examples
    samples      slot values to use where any valid one will do
    decoder      from a solution's amounts to real values
    player       from a solution to a real conversation and its test
    explorer     the simplest conversation that meets a query
"""
