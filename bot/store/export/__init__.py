"""Export and import: the format of a line, whole files, and merging one into a database."""
