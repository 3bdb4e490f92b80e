"""The types that Python and machine code share: records, dice and moves."""
