"""Talking to Discord: answers, messages, the ways to reach them, and how those fail."""
