"""Scene → SceneAnalysis, and what it finds in words and as JSON."""
