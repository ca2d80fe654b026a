"""Writes all but sheets: card images, Tabletop Simulator, deck pictures and forms."""
