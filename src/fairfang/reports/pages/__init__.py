"""The whole report on each kind of result, as a series of blocks. `dispatch` picks the module."""
