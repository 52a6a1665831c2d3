"""`make bench`. Every speed is a ratio to a baseline from the same run, or stands beside its limit."""
