"""Finding a Chromium that is already on the machine."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium():
    """Its path, or None to use Playwright's own."""
    return os.environ.get("UPCARD_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
