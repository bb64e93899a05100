"""A tiny third game, to show that a game needs only its rules, its script and the two registries."""
