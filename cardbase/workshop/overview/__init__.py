"""The page that Manage opens on, which says what to do next."""
