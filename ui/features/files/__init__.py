"""Files and links, in and out."""
