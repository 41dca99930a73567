"""The pictures of a scene, and what dragging in them means."""
