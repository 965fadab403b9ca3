"""The windows. Every pygame import is in this package."""
