"""The engine again, on unknown values: every conversation of a scenario as one formula, for z3.

What it cannot follow, it allows to come out any way. So "impossible" is a proof, and "possible" counts only once the
real engine has done it. Start at `explorer`, which the proofs and test generation call. Each layer uses those above it:

Values
    terms        formulas as text
    values       an unknown value, and how two compare
    usage        what the scenarios compare each field with
    world        what users, callers, endpoints and the clock can bring
    view         the fields as one step sees them, and conditions on them
    expressions  templates and expressions
One step, as in `runtime`, whose compiled nodes say which rules apply and what each action waits for
    step         places, goals and edges: what a step is made of
    actions      a node's actions
    routing      the nine routing steps
    inputs       a step for each kind of input that can come at a place
All conversations
    flow         the graph of places, and its loops
    models       the formula that follows loops lap by lap, from which examples come
    summary      the formula that holds for any number of laps, from which proofs come
Questions
    solver       z3, within a budget
    windows      a question about a few steps, in place of the whole formula
    deciding     which of many goals can happen
Examples
    samples      values to give where any will do
    decoding     from a solution's amounts to real values
    playing      from a solution to a real conversation and its test
    explorer     the least odd conversation in which something happens
"""
