"""Repair, odds, sample hands and impact, as the pages, the API and the commands share them."""
