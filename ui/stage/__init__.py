"""The mat on screen: its camera and its layers."""
