"""What a site needs around its pages: the server, request rates, and answers to faults."""
