"""What an editor asks about scripts that may be unsaved or half typed. It knows nothing of the protocol."""
