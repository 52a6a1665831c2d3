"""Everything that is saved. Each statement is written once and runs on both SQLite and PostgreSQL."""
