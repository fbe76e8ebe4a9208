"""Pure functions from data to markup."""
