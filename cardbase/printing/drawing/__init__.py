"""Drawing steps, and turning them into PDF and bitmaps."""
