"""The whole site in one archive, which either kind of database can take back."""
