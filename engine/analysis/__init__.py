"""Looking ahead: odds, the bots' tactics, and forecasts. The first screen needs none of it."""
