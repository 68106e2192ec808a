from tests.rigs.browser import chromium, visit

__all__ = ["chromium", "visit"]
