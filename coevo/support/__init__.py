"""What every layer needs: places, safe writing, digests and compiling."""
