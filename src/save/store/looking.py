"""Reading the store without writing a byte to its folder."""

from __future__ import annotations

from ..errors import StoreError
from .store import Store


def peek_settings() -> dict[str, str]:
    """The player's settings, or none if there is any trouble in reading them."""
    try:
        with Store(on_warning=lambda warning: None) as store:
            return store.settings()
    except StoreError:
        return {}
