"""Which entity a name refers to, where no link says so: finding the candidates, weighing the evidence, and choosing."""
