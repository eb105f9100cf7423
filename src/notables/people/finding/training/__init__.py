"""Training the finder. Only `notables finder train` imports this, since it needs scikit-learn and LightGBM."""
