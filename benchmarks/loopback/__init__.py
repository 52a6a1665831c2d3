"""A stand-in for Discord on 127.0.0.1, and the real bot as a process that talks to it.

Benchmarks need it to measure a whole click. Tests use it for what SimCord cannot do: clicks at the same moment,
replies that overtake each other, signals and kills.
"""
