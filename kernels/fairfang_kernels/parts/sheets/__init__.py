"""Tables as spreadsheets save them: the file, its headings and rows, and each cell."""
