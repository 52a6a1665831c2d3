"""State in; embeds, buttons and pictures out. Nothing here sends anything."""
