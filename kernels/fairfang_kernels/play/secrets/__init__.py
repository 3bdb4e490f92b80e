"""Keeping declared secrets: what each seat remembers, and dealing again all that it cannot know."""
