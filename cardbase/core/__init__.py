"""What every part of the site needs. Nothing here imports an app."""
