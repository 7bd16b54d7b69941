"""The peer made of plain Python generators."""
