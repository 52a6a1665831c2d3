"""Everyone at once: a party or a day is a round of private cards, each an ordinary table in the hall."""
