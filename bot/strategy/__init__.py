"""Terningbowling solved exactly, and what is built on that: advice, computer players and reviews. All pure."""
