"""What a report is made of, whatever shows it: blocks, pictures and wording."""
