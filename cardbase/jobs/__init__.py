"""Work that takes too long for a request, and the pages that show its progress."""
