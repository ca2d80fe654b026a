"""Cards to faces to pages to PDF and images. Knows no models."""
