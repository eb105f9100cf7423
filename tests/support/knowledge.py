"""Small sources of knowledge, and what a graph holds of them."""

import re

from notables.knowledge import Fact, Facts, read_knowledge
from notables.report import Report

WD, WDT = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
DBR, DBO = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
YAGO = "http://yago-knowledge.org/resource/"
LABEL, TYPE = "http://www.w3.org/2000/01/rdf-schema#label", "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
SUBCLASS, SAME = "http://www.w3.org/2000/01/rdf-schema#subClassOf", "http://www.w3.org/2002/07/owl#sameAs"
ENDS = {
    "KNOWN_AS": ("Entity", "Form"),
    "IS_A": ("Entity", "Type"),
    "ABOUT": ("Article", "Entity"),
    "LINKS_TO": ("Article", "Entity"),
}


def saved(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def ntriples(*triples):
    """An object that starts with a quote is a literal as it stands; all else is an IRI."""
    return "".join(f"<{s}> <{p}> {o if o.startswith(chr(34)) else f'<{o}>'} .\n" for s, p, o in triples)


def extracted(**pages):
    """WikiExtractor documents, with `[Title|text]` for a link."""

    def document(title, text):
        linked = re.sub(r"\[([^|\]]+)\|([^\]]+)\]", r'<a href="\1">\2</a>', text)
        return f'<doc id="1" url="" title="{title}">\n{title}\n\n{linked}\n</doc>\n'

    return "".join(document(title.replace("_", " "), text) for title, text in pages.items())


def facts_of(path, report=None, **options):
    """The facts of a file as `(subject, says, value or number)`."""
    found = set()
    for record in read_knowledge(str(path), report or Report(), **options).records:
        for fact in map(Fact, *record) if isinstance(record, Facts) else [record]:
            found.add((fact.subject, fact.says.value, *filter(None, [fact.value, fact.number])))
    return found


def entities(store, *properties):
    columns = "".join(f", e.{name} AS {name}" for name in properties)
    return {tuple(row.values()) for row in store.read(f"MATCH (e:Entity) RETURN e.id AS id{columns}")}


def edges(store, kind, *properties):
    columns = "".join(f", r.{name} AS {name}" for name in properties)
    source, target = ENDS[kind]
    rows = store.read(f"MATCH (a:{source})-[r:{kind}]->(b:{target}) RETURN a.id AS src, b.id AS dst{columns}")
    return sorted(tuple(row.values()) for row in rows)
