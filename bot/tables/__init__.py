"""Running games: pure changes to a table (seating, turns, clock), and the hall that saves them one at a time.

A change takes a table and the time, and returns the next table, the same one, or raises a Refusal. None of them
knows any game's rules.
"""
