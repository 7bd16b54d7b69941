"""Reads a spreadsheet into the lines that a script would have for the same stats."""
