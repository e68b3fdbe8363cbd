"""Values: how they travel, how they are compared, and how they are shown."""
