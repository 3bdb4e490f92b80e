"""How the learned player's network improves: the games that it practises, and their lessons."""
