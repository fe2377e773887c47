"""From health, alarms and statistics to what is wrong and whose it is. Pure functions."""
