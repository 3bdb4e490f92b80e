"""What the strategies work out: which spells to play, and what things are worth."""
