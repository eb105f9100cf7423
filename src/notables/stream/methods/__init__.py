"""The paper's systems, each of which scores the pairs of a document and an entity that it names."""
