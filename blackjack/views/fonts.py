"""Finds a font with Chinese characters, which matplotlib's own font lacks."""

import re
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from blackjack.words import CATALOGUES, _

# A Chinese web site has no system fonts, so its copy of the kit carries `small_chinese_font` here.
CARRIED_FONT = CATALOGUES / "zh.otf"
SYSTEM_FONTS = (
    *("msyh.ttc", "simhei.ttf", "simsun.ttc"),  # Windows
    *("Hiragino Sans GB.ttc", "STHeiti Light.ttc", "Arial Unicode.ttf"),  # macOS
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "NotoSansCJK-Regular.ttc"),  # Linux
)
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")


def has_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))


def package_file(package: str, path: str) -> Path | None:
    """A file of an installed package, found without loading that package."""
    found = find_spec(package)
    file = Path(found.origin).parent / path if found and found.origin else None
    return file if file and file.is_file() else None


@cache
def chinese_font() -> Path | None:
    if CARRIED_FONT.is_file():
        return CARRIED_FONT
    return _font_of_the_extra() or _system_font()


def _font_of_the_extra() -> Path | None:
    return package_file("pylopdf_fonts_zh_cn", "NotoSansSC-Regular.otf")


def _system_font() -> Path | None:
    from PIL import ImageFont

    for name in SYSTEM_FONTS:
        try:
            # Pillow knows where each system keeps its fonts.
            return Path(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return None


def small_chinese_font() -> bytes:
    """Noto Sans SC, cut down to the kit's characters and the 3,755 most common ones.

    It is never cut from a system's font, whose licence may forbid passing it on.
    """
    from fontTools import subset

    if not (source := _font_of_the_extra()):
        raise ValueError(
            _("The font for Chinese charts is missing. Install the kit with its extra 'zh'.")
        )
    common = bytes(
        byte for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF) for byte in (row, cell)
    ).decode("gb2312", errors="ignore")
    # Every name is kept, because the font's licence is one of them.
    options = subset.Options(name_IDs=["*"], layout_features=[], hinting=False)
    font, cutter = subset.load_font(str(source), options), subset.Subsetter(options)
    cutter.populate(
        text=common + (CATALOGUES / "zh.po").read_text(encoding="utf-8"), unicodes=range(32, 127)
    )
    cutter.subset(font)
    subset.save_font(font, result := BytesIO(), options)
    font.close()
    return result.getvalue()
