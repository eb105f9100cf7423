"""Readers of dumps, tables and background pages. They know nothing of the graph."""
