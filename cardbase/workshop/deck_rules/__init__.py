"""Deck rules, built as sentences from menus."""
