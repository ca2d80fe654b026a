"""The panel beside the canvas, which sets every key of a layout and brings its files."""
