"""Uploaded pictures. Each is decoded and encoded again, and never served as it came."""

import base64
import hashlib
from io import BytesIO

from PIL import Image, ImageOps

from engine.core.record import Record
from engine.core.refusal import Malformed

MEDIA_TYPE = "image/webp"
MOST_PIXELS = 170_000_000
LONGEST_SIDE = 4096
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")

Image.MAX_IMAGE_PIXELS = None  # `MOST_PIXELS` is checked instead, with a clearer message.


class Picture(Record):
    id: str
    data: str
    """WebP, in base64, as a scenario's `pictures` holds it."""
    width: int
    height: int


def reencode(file: bytes) -> Picture:
    try:
        with Image.open(BytesIO(file), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                detail = f"A picture may have {MOST_PIXELS // 10**6} million pixels at most."
                raise Malformed("bad_picture", detail)
            upright = _shrunk(image)
    except (OSError, ValueError, SyntaxError) as error:
        detail = "That is not a whole PNG, JPEG, WebP, GIF or BMP picture."
        raise Malformed("bad_picture", detail) from error
    webp = BytesIO()
    upright.info.clear()
    upright.save(webp, "WEBP", quality=85, method=2)
    return Picture(
        id=hashlib.sha256(webp.getvalue()).hexdigest()[:16],
        data=base64.b64encode(webp.getvalue()).decode(),
        width=upright.width,
        height=upright.height,
    )


def _shrunk(image: Image.Image) -> Image.Image:
    """The image within `LONGEST_SIDE`, upright and in RGBA."""
    if image.mode == "I;16":  # Converting would clip these greys, and not scale them.
        image = image.point(lambda grey: grey / 257).convert("L")
    elif image.mode in ("1", "P"):  # Pillow shrinks these by dropping pixels, losing grid lines.
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return ImageOps.exif_transpose(image).convert("RGBA")


def from_base64(data: str, where: str) -> Picture:
    """`data` is bare base64 or a `data:` URL. A refusal names the field as `where`."""
    try:
        return reencode(base64.b64decode(data.rpartition(",")[2]))
    except ValueError as error:
        raise Malformed("bad_picture", f"{where}: That is not base64.") from error
    except Malformed as refusal:
        raise Malformed("bad_picture", f"{where}: {refusal.detail}") from refusal
