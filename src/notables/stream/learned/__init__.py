"""The default method: one model for all entities, so that a new entity needs no labels."""
