"""The learnt choice of whom each mention of a shared or short name means."""
