"""What each audience sees of a fight, from the engine's state to regions of HTML."""
