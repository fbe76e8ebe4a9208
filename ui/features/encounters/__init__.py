"""Opening, making and listing encounters."""
