"""Images for tests."""

import io

from PIL import Image


def png(side):
    data = io.BytesIO()
    Image.new("1", (side, side)).save(data, "PNG")
    return data.getvalue()
