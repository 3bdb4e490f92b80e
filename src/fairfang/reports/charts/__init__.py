"""Which charts a result gets, and what goes in them. They are drawn in `reports.svg`."""
