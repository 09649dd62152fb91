"""Trees outside a run: to call, print and export. Nothing here can change a history."""
