"""The strategies: one routine that weighs every move in power, with a taste for each style."""
