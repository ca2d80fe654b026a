from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Ours from the first migration, since Django cannot swap the user model later."""
