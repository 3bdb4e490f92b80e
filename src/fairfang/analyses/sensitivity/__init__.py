"""`sensitivity`: whether conclusions hold when our guesses are wrong."""
