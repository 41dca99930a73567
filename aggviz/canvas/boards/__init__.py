"""The pictures of a scene."""
