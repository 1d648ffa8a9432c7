"""Players’ files in the window: handing out, the player’s side, and the pencil sheets."""
