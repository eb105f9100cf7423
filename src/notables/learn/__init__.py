"""What every learnt model shares: fitting, evaluating trees, model files and statistics."""
