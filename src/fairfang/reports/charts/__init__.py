"""Which charts a result gets."""
