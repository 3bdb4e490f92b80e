"""Our steps in Numba's compiler. All use of its internals is here."""
