from django.utils.translation import gettext_lazy as _

MESSAGES = {
    # For the owner, in a command or in the log.
    "disk_full": _(
        "The disk is full or failing (%(cause)s). Free some space, and try again. "
        "The data folder is %(folder)s."
    ),
    "disk_read_only": _(
        "Cardbase may not read or write a file (%(cause)s). Mend its permissions or its disk, "
        "and try again. The data folder is %(folder)s; CARDBASE_DATA_DIR chooses another."
    ),
    "database_away": _(
        "The database does not answer (%(cause)s). Start its server, or mend DATABASE_URL."
    ),
    "database_busy": _("The database is busy with other work (%(cause)s). Try again."),
    "database_damaged": _(
        "The database is damaged (%(cause)s). Restore a backup with "
        "“cardbase restore FILE --force”."
    ),
    "bucket_away": _(
        "The bucket cannot be used (%(cause)s). Start its server, create the bucket, or mend "
        "CARDBASE_S3_BUCKET, CARDBASE_S3_ENDPOINT, CARDBASE_S3_KEY and CARDBASE_S3_SECRET."
    ),
    # For whoever sent the request.
    "files_unavailable": _(
        "The site cannot reach its files just now, so this was not done. Try again in a minute, "
        "and tell the site’s owner if it lasts."
    ),
    "cannot_store": _(
        "The site cannot write to its disk, so this was not saved. Tell the site’s owner, and "
        "try again later."
    ),
    "unavailable": _(
        "The site cannot use its database just now. Try again in a minute, and tell the site’s "
        "owner if it lasts."
    ),
    "too_many_requests": _(
        "Too many requests have come from your address. Try again in %(seconds)s s."
    ),
    "locked_out": _(
        "There were too many wrong passwords for this username. Try again in %(minutes)s minutes."
    ),
    "form_too_large": _("This holds more than the site takes at once. Send it in smaller parts."),
}
