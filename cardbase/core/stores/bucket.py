"""A store in an S3 bucket. It needs the `s3` extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from cardbase.core.stores.base import BucketError, Store, Stored

_IN_MEMORY = 8 << 20  # A larger file goes to the disk as it is read.
_CLIENT = Config(
    connect_timeout=3,
    read_timeout=20,
    retries={"total_max_attempts": 2, "mode": "standard"},
    max_pool_connections=30,
    # Stores other than Amazon's refuse the checksums that boto3 adds by default.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError, ValueError) as error:
        raise BucketError(error) from error


class BucketStore(S3Storage, Store):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(client_config=_CLIENT, max_memory_size=_IN_MEMORY, **options)

    @cached_property
    def connection(self) -> Any:
        """One for all threads, since each costs some megabytes. Its client is safe to share."""
        return super().connection

    @_reporting()
    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        # Downloads it now, so that a fault comes before any answer has begun.
        return File(super()._open(name).file, name)

    @_reporting()
    def _save(self, name: str, content: "File[Any]") -> str:
        return str(super()._save(name, content))

    @_reporting()
    def exists(self, name: str) -> bool:
        return bool(super().exists(name))

    @_reporting()
    def delete(self, name: str) -> None:
        super().delete(name)

    def walk(self, folder: str) -> Iterator[Stored]:
        top = f"{self.location}/"
        with _reporting():
            for each in self.bucket.objects.filter(Prefix=f"{top}{folder}".rstrip("/") + "/"):
                yield Stored(each.key.removeprefix(top), each.size, each.last_modified.timestamp())

    def describe(self, name: str) -> str:
        return f"s3://{self.bucket_name}/{self.location}/{name}"
