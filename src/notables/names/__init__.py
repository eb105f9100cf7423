"""People's names as strings: their parts, their spellings, and the rules by which two are one person's."""
