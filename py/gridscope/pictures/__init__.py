"""From states to pixels and paths, with no browser in sight."""
