"""Converts pictures that carry a colour profile to sRGB, in which cards are drawn."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageChops, ImageCms

_PROFILED_MODES = {"CMYK": "CMYK", "L": "L", "LA": "L", "1": "L"}  # All the others are RGB.
_SAMPLES = bytes(
    level for r in (30, 128, 230) for g in (30, 160) for b in (70, 230) for level in (r, g, b)
)
_UNSEEN = 2  # Levels out of 255, by which the many editions of the sRGB profile differ.


def needs_converting(image: Image.Image) -> bool:
    return _transform_of(image) is not None


def in_srgb(image: Image.Image) -> Image.Image:
    """Give the picture as RGB, or as RGBA if it has transparency."""
    plain_mode = "RGBA" if image.has_transparency_data else "RGB"
    if (transform := _transform_of(image)) is None:
        return image.convert(plain_mode)
    converted = transform.apply(image.convert(transform.input_mode))
    if plain_mode == "RGBA":
        converted.putalpha(image.convert("RGBA").getchannel("A"))
    return converted


def _transform_of(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    profile = image.info.get("icc_profile")
    is_bytes = profile and isinstance(profile, bytes)
    return _transform(profile, _PROFILED_MODES.get(image.mode, "RGB")) if is_bytes else None


@lru_cache(maxsize=4)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Give None for sRGB itself, and for a profile that is damaged or is of another mode."""
    # As a browser or an image editor shows it. Threads share the transform, so it has no cache.
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
    try:
        own, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        transform = ImageCms.buildTransform(own, srgb, mode, "RGB", intent, flags)
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode != "RGB":
        return transform
    samples = Image.frombytes("RGB", (len(_SAMPLES) // 3, 1), _SAMPLES)
    shift = max(ImageChops.difference(samples, transform.apply(samples)).tobytes())
    return transform if shift > _UNSEEN else None
