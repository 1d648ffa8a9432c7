"""Symbolic links, where they can be made."""

import pytest


def make_link(link, target):
    """Windows refuses an ordinary account. Wine reports success, and makes nothing."""
    try:
        link.symlink_to(target)
    except OSError:
        pytest.skip("This account cannot make links.")
    if not link.is_symlink():
        pytest.skip("This system makes no links.")
    return link
