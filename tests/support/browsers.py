"""Finds a Chromium to test in. Run as a module, it gets one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def chromium(playwright):
    """Playwright's own if it is installed, or else the system's; None if there is neither."""
    names = (playwright.chromium.executable_path, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def light_chromium(playwright):
    """The headless shell if there is one: the whole browser draws its own window for each page."""
    return shutil.which("chromium-headless-shell") or chromium(playwright)


def get_chromium():
    with sync_playwright() as playwright:
        if chromium(playwright):
            return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]) == 0:
        return
    if not Path("/etc/debian_version").exists() or os.geteuid():
        sys.exit("Playwright could not download a browser. Install Chromium and try again.")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    packages = ["chromium", "chromium-headless-shell"]
    subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=True)


if __name__ == "__main__":
    get_chromium()
