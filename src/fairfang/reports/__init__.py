"""A Result, put into words, tables and files. Nothing here computes a statistic."""
