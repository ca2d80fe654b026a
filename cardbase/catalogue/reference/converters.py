"""Parts of an address that Django has no converter for."""

from urllib.parse import unquote


class TermName:
    """Any name at all, as one part of a path.

    Servers decode a path once and browsers resolve `..`, so what they would alter is
    escaped twice: once here and once by `reverse`.
    """

    regex = r"[\s\S]+"

    def to_python(self, value: str) -> str:
        return unquote(value)

    def to_url(self, value: str) -> str:
        escaped = value.replace("%", "%25").replace("/", "%2F").replace("\\", "%5C")
        return escaped if escaped.strip(".") else escaped.replace(".", "%2E")
