"""The frozen values that every other part passes around: tables, rounds, results, pings and refusals."""
