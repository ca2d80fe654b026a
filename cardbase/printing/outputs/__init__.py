"""Outputs other than sheets: card images, Tabletop Simulator, deck pictures and forms."""
