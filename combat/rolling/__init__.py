"""Answers the engine's questions from what people typed, rolling whatever they left to the app."""
