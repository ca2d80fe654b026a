"""One description of a print, which the dialog, the command and the API share."""
