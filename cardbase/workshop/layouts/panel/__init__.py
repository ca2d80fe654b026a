"""The layout editor's panel of settings, with its pickers and uploads."""
