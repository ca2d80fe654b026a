"""Reading a sheet's tables, headers and cells as rows of a game's cards."""
