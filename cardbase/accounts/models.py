import secrets
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

USERNAME_TAKEN = _("That username is taken. Choose another.")


def new_key() -> str:
    return secrets.token_urlsafe(24)


def caseless(username: str) -> str:
    return auth.AbstractUser.normalize_username(username).casefold()


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        return self.filter(caseless_name=caseless(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """The site's owner is a superuser."""

    # A column of its own, since SQLite knows the case of ASCII letters only.
    caseless_name = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **options: Any) -> None:
        self.caseless_name = caseless(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "caseless_name"}
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": USERNAME_TAKEN})


class SiteSettings(models.Model):
    """What the owner chooses for the whole site. There is one row at most."""

    sign_up_open = models.BooleanField(
        _("anyone can sign up"),
        default=True,
        help_text=_("When this is off, only a game's invitation link makes new accounts."),
    )
    owner_key = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)


class Invitation(models.Model):
    """Whoever has its link may become a playtester of the game, until it is deleted."""

    game = models.ForeignKey("catalogue.Game", models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    created_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return str(self.game)


class ApiToken(models.Model):
    """Only its SHA-256 digest is kept, so that a copy of the database opens nothing."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    last_used_at = models.DateTimeField(_("last used"), null=True, blank=True)

    class Meta:
        ordering = ["-created_at", "-pk"]
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name
