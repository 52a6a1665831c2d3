"""What the person who hosts the bot runs: the bot itself, the demo, and the commands that look after its data."""
