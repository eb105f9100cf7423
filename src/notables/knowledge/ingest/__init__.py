"""Loading knowledge: staging what was read, joining it with what the graph holds, and writing the difference."""
