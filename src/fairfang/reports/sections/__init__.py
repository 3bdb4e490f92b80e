"""The parts that reports are made of: sentences and tables."""
