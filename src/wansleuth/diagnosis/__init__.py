"""Evidence to diagnosis. Pure: one trace always gives one verdict."""
