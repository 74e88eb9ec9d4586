"""Checking somebody's program against a problem.

`running` runs it once, under limits. `verdicts` names what went wrong in that run. `checker` runs the cases
on every core, and shrinks the first that fails.
"""
