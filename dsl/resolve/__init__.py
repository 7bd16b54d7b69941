"""From parsed lines to Plan nodes, with every name resolved."""
