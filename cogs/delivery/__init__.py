"""Getting screens to Discord, and what to do when that fails."""
