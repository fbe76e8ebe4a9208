"""The rules of powers that every game shares (P1-P18)."""
