"""How each domain shows its hosts. Nothing here can change a history."""
