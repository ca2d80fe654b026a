"""The one-time key that creates a site's owner."""

from django.db import transaction
from django.db.models import QuerySet

from cardbase.accounts.models import SiteSettings, User, new_key


def site_has_owner() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def offer_ownership() -> str:
    """The key, which stays the same until it is used, or "" once there is an owner."""
    if site_has_owner():
        SiteSettings.objects.update(owner_key="")
        return ""
    SiteSettings.objects.get_or_create(pk=1)
    SiteSettings.objects.filter(owner_key="").update(owner_key=new_key())
    return SiteSettings.current().owner_key


def is_on_offer(key: str) -> bool:
    return _offer(key).exists() and not site_has_owner()


def save_as_owner(user: User, key: str) -> bool:
    """Spend the key on this user. Of two who try at once, only one can clear it."""
    with transaction.atomic():
        if not _offer(key).update(owner_key="") or site_has_owner():
            return False
        user.is_superuser = user.is_staff = True
        user.save()
    return True


def _offer(key: str) -> QuerySet[SiteSettings]:
    return SiteSettings.objects.exclude(owner_key="").filter(owner_key=key)
