"""Training and scoring the learnt choice of whom a mention means."""
