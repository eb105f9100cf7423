"""People in a text: finding them, the forms of their names, and which names are one person. No graph is used here."""
