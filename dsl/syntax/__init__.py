"""From text to an outline of parsed lines."""
