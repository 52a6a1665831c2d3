"""The database itself: two drivers behind one interface, transactions, migrations and copies."""
