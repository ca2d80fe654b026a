"""A card's page, face, links and JSON."""
