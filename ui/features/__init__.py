"""One folder for each thing that a GM does. No feature imports another: `ui/wiring.py` joins them."""
