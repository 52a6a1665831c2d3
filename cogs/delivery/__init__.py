"""Getting screens to Discord, and what to do when that fails. `_keeper.py` explains how a shared message stays true."""
