"""Is a bigger team worth it? The gain between two sizes, its cost, and what would do better."""
