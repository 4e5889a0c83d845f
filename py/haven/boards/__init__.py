"""Tables that come from elsewhere: read from text, checked for faults, and written out again."""
