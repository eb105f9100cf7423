"""The embedded engine, Ladybug: a graph in a folder, or a throwaway one in memory."""
