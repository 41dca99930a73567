"""Going through a lesson: a reader's progress, and the markup of each screen."""
