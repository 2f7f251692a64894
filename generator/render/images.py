"""Make a picture fit to publish: upright, scaled down, and without its camera data."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Above this, smooth scaling alone would hold several full-size copies in memory.
_HUGE = 25_000_000


class BadImage(Exception):
    pass


class ImageTooLarge(Exception):
    pass


def scale(data: bytes, longest: int, most_pixels: int) -> tuple[bytes, str, tuple[int, int]]:
    """The new file, its ending and its size."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _scale(Image.open(BytesIO(data), formats=_FORMATS), longest, most_pixels)
    except Image.DecompressionBombError:
        raise ImageTooLarge from None
    except UnidentifiedImageError:
        raise BadImage("it is not a PNG, JPEG, WebP or GIF image") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, IndexError, MemoryError):
        raise BadImage("it is damaged, or too large to open") from None


def _scale(image: Image.Image, longest: int, most_pixels: int) -> tuple[bytes, str, tuple[int, int]]:
    if image.width * image.height > most_pixels:
        raise ImageTooLarge
    photo = image.format in ("JPEG", "MPO", "WEBP")
    image.draft(None, (longest, longest))
    if image.width * image.height > _HUGE:
        image.thumbnail((longest * 2, longest * 2), Image.Resampling.NEAREST, reducing_gap=None)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    clear = image.has_transparency_data
    image = image.convert("RGBA" if clear else "L" if image.mode in ("L", "1") else "RGB")
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    image.info.clear()
    output = BytesIO()
    if photo and not clear:
        image.save(output, "JPEG", quality=85, optimize=True)
        return output.getvalue(), "jpg", image.size
    image.save(output, "PNG")
    return output.getvalue(), "png", image.size
