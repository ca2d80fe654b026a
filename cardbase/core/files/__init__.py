"""Reading and writing files: text, zips, uploads and atomic writes."""
