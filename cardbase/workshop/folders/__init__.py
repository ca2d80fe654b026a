"""Game folders: loading one, and exporting one."""
