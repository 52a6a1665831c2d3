"""Keeps what is saved on the screen. `keeper.py` explains how a shared message stays true."""
