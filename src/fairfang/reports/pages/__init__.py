"""The whole report on each kind of result."""
