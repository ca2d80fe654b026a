"""Where stored files are: the backends of Django's `STORAGES`, and folders within them."""
