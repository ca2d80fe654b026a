"""Where each part of a card goes: reading a layout.toml, and adapting it."""
