"""From bytes to rows to a plan of changes. Nothing here knows a model, or writes anything."""
