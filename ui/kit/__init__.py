"""What features are built from: markup, widgets, notices, dialogs and forms."""
