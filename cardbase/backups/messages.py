from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "not_a_backup": _("This is not a Cardbase backup, or it has been cut short."),
    "backup_damaged": _("The backup is damaged at “%(name)s”. Nothing was changed. Try another."),
    "site_exists": _(
        "There is already a site here (%(folder)s). Add --force to replace it, or set "
        "CARDBASE_DATA_DIR or DATABASE_URL to an empty place."
    ),
    "other_secret_key": _(
        "CARDBASE_SECRET_KEY is not the key that this backup was made with. Set it to the text of "
        "%(path)s, or everyone is signed out and visitors lose their decks."
    ),
    "newer_database": _(
        "This data is from a newer Cardbase, which has the migrations %(names)s. Upgrade Cardbase "
        "to open it."
    ),
}
