"""Which pictures a result gets."""
