"""Our own types, taught to Numba through its extension API."""
