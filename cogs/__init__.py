"""Cogs only translate: read the interaction, make one call, show the result."""
