"""Results put into words, tables, charts and files. Nothing here computes a statistic."""
