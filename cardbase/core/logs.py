import logging

from django.core.exceptions import DisallowedHost, SuspiciousOperation


def without_needless_tracebacks(record: logging.LogRecord) -> bool:
    """A traceback should mean a mistake in the code, and never one in a request."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, DisallowedHost):
        record.msg = record.getMessage().partition(" You may need")[0]
        record.msg, record.args = f"{record.msg} If it is yours, add it to CARDBASE_HOSTS.", ()
    if isinstance(error, SuspiciousOperation) or getattr(record, "status_code", 500) != 500:
        record.exc_info = None
    return True
