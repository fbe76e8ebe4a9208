"""A campaign: one party and one set of rules, shared by many encounters."""
