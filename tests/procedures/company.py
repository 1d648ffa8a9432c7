"""OLD"""

from tests.harness import Company

__all__ = ["Company"]
