"""Generates vector art for cards that have none: a figure in a scene, seeded by the name."""
