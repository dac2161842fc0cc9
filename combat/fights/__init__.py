"""Live fights: every command's way from a form to the engine, the database and the screens."""
