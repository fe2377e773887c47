"""The rules: a planner for when there is no model, or it has failed."""
