"""The deck builder: its page, its search and quick add."""
