"""PNG pictures, drawn with Pillow. Each takes some milliseconds, so call them off the event loop."""
