"""The setting STORAGES, for a site in a folder or in a bucket."""

from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from cardbase.core import environment

_PACKAGE = "cardbase.core.stores"


def stores(bucket: str, several_machines: bool) -> dict[str, dict[str, Any]]:
    chosen = {
        "default": _disk(setting="MEDIA_ROOT", durable=True),
        "temporary": _disk(setting="CACHE_DIR"),
        "records": _disk(setting="CACHE_DIR"),
        "backups": _disk(setting="DATA_DIR", below="backups"),
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
    if bucket:
        folders = {"default": "media", "temporary": "temporary", "backups": "backups"}
        chosen |= {alias: _bucket(bucket, folder) for alias, folder in folders.items()}
    if several_machines:
        chosen["records"] = {"BACKEND": f"{_PACKAGE}.database.DatabaseStore"}
    return chosen


def _disk(**options: object) -> dict[str, Any]:
    return {"BACKEND": f"{_PACKAGE}.disk.DiskStore", "OPTIONS": options}


def _bucket(bucket: str, folder: str) -> dict[str, Any]:
    if find_spec("storages") is None:
        raise ImproperlyConfigured(
            "CARDBASE_S3_BUCKET names a bucket, so install Cardbase with its 's3' extra: "
            "uv tool install '.[s3,postgres]', or uv run --all-extras cardbase serve."
        )
    name, _, below = bucket.removeprefix("s3://").strip("/").partition("/")
    given = {
        "bucket_name": name,
        "location": f"{below}/{folder}".lstrip("/"),
        "endpoint_url": environment.text("CARDBASE_S3_ENDPOINT"),
        "region_name": environment.text("CARDBASE_S3_REGION"),
        "access_key": environment.text("CARDBASE_S3_KEY"),
        "secret_key": environment.text("CARDBASE_S3_SECRET"),
    }
    options = {key: value for key, value in given.items() if value}
    return {"BACKEND": f"{_PACKAGE}.bucket.BucketStore", "OPTIONS": options}
