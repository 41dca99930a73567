"""Shared error: what a bigger team of estimators can buy."""
