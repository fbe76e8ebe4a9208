"""The dialogs that write powers, effects and weapons, and the fields that they are made of."""
