"""Random read queries over the schema, with values that a given graph really holds."""

import json
import random
import re

from notables.store.schema import schema

SCALARS = ("string", "int", "float", "bool")
BULKY = ("Sought", "SetProfile", "NameSet-HAS_PROFILE-SetProfile", "SetProfile-FILED_UNDER-ProfileKey")


class QueryMaker:
    """`QueryMaker(store).query(seed)` always gives the same text for the same graph and seed."""

    def __init__(self, store):
        rows = {t.name: [row for batch in store.scan(t.name) for row in batch.to_pylist()] for t in schema().tables}
        self.rows = {name: sorted(found, key=repr) for name, found in rows.items() if found and name not in BULKY}
        self.tables = {table.name: table for table in schema().tables if table.name in self.rows}
        self.edges = [table for table in self.tables.values() if table.is_edge]

    def query(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        if self.chance(0.04):
            return self.pick([" UNION ", " UNION ALL "]).join(self.ids_of_something() for _ in range(2))
        clauses = self.opening()
        for _ in range(self.pick([0, 1, 1, 2, 2, 3])):
            clauses += self.pick([self.match, self.match, self.optional, self.with_clause, self.unwind])()
        return " ".join([*clauses, self.return_clause()])

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options):
        return self.random.choice(list(options))

    def name(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def literal(self, table, column):
        found = [row[column] for row in self.rows[table] if row[column] is not None]
        default = {"string": "x", "int": 1, "float": 0.5, "bool": True}[self.tables[table].columns[column]]
        return self.pick(found) if found else default

    def columns(self, table, types=SCALARS):
        return [
            name for name, kind in self.tables[table].columns.items() if kind in types and name not in ("src", "dst")
        ]

    def bound_nodes(self):
        return [name for name, table in self.bound.items() if "-" not in table]

    # Patterns

    def opening(self):
        self.bound, self.values = {}, {}  # The table of each node or edge, and the type of each other variable.
        self.last = None
        label = self.step()[0].pattern[self.pick([0, 2])]
        node = self.name("n")
        self.bound[node] = label
        if self.chance(0.2):
            ids = [self.literal(label, "id") for _ in range(self.pick([1, 2, 6]))]
            self.values[item := self.name("v")] = "string"
            start = f"UNWIND {text(ids)} AS {item} MATCH ({node}:{label} {{id: {item}}})"
        else:
            start = f"MATCH ({node}:{label}{self.inline_test(label, 0.3, ['id'])})"
        return [start + self.hops(node, self.pick([0, 1, 1, 2, 2, 3])) + self.where(0.6)]

    def step(self, label=None):
        """An edge from the label, and the end at which it has it: mostly a kind with many edges, and not the last."""
        steps = [(edge, end) for edge in self.edges for end in (0, 2) if label in (None, edge.pattern[end])]
        weights = [len(self.rows[edge.name]) ** 0.6 * (0.1 if edge is self.last else 1) for edge, _ in steps]
        self.last, end = self.random.choices(steps, weights)[0]
        return self.last, end

    def has_few_values(self, table, column):
        return len({row[column] for row in self.rows[table]} - {None}) in range(1, 9)

    def inline_test(self, table, share, also=()):
        columns = [name for name in self.columns(table, ("string", "int", "bool")) if self.has_few_values(table, name)]
        if not (self.chance(share) and (columns := [*columns, *also])):
            return ""
        return f" {{{(column := self.pick(columns))}: {text(self.literal(table, column))}}}"

    def hops(self, node, count, bind=True):
        pattern, label = "", self.bound[node]
        for _ in range(count):
            edge, end = self.step(start := label)
            label, kind = edge.pattern[2 - end], edge.pattern[1]
            if self.chance(0.5 if edge.pattern[0] == edge.pattern[2] else 0.03):
                inside = f":{kind}{self.pick(['*1..2', ' *1..2', '*0..2', '*1..3', '*2', '*0..1', '*..4'])}"
            elif self.chance(0.05):
                inside = self.pick(["", f":{kind}|{self.step(start)[0].pattern[1]}"])
            else:
                name = self.name("r") if bind and self.chance(0.85 if edge.properties else 0.3) else ""
                inside = f"{name}:{kind}{self.inline_test(edge.name, 0.15)}"
                self.bound |= {name: edge.name} if name else {}
            left, right = ("-", "-") if self.chance(0.08) else ("<-", "-") if end else ("-", "->")
            again = [name for name in self.bound_nodes() if self.bound[name] == label]
            if again and self.chance(0.08):
                target = self.pick(again)
            else:
                name = self.name("n") if bind and self.chance(0.85) else ""
                self.bound |= {name: label} if name else {}
                target = name if self.chance(0.1) else f"{name}:{label}{self.inline_test(label, 0.05)}"
            pattern += f"{left}[{inside}]{right}({target})"
        return pattern

    def match(self, keyword="MATCH"):
        if not self.bound_nodes():
            return []
        starts = [self.pick(self.bound_nodes()) for _ in range(2 if self.chance(0.1) else 1)]
        patterns = [f"({node}){self.hops(node, self.pick([1, 1, 2]))}" for node in starts]
        return [f"{keyword} {', '.join(patterns)}{self.where(0.45)}"]

    def optional(self):
        return self.match("OPTIONAL MATCH")

    # Expressions

    def operand(self, types=SCALARS):
        """An expression, its type, and a value that it may have."""
        options = [(name, column) for name, table in self.bound.items() for column in self.columns(table, types)]
        options += [(name, None) for name, kind in self.values.items() if kind in types]
        if not options:
            return "1", "int", 1
        on_edges = [(name, column) for name, column in options if "-" in self.bound.get(name, "")]
        name, column = self.pick(on_edges if on_edges and self.chance(0.5) else options)
        if column is None:
            kind = self.values[name]
            return name, kind, {"string": "M", "int": self.pick([0, 1, 2, 5]), "float": 0.5, "bool": True}[kind]
        table = self.bound[name]
        return f"{name}.{column}", self.tables[table].columns[column], self.literal(table, column)

    def expression(self, types=SCALARS):
        operand, kind, value = self.operand(types)
        if "string" in types and self.chance(0.07) and (options := self.from_lists_and_labels()):
            return self.pick(options), "string", "Name"
        if self.chance(0.8):
            return operand, kind, value
        options = [(f"coalesce({operand}, {text(value)})", kind, value)]
        options += [
            (f"CASE WHEN {self.test(0)} THEN {operand}{self.pick(['', f' ELSE {text(value)}'])} END", kind, value)
        ]
        if kind == "string":
            options += [(f"toLower({operand})", kind, value.lower()), (f"size({operand})", "int", len(value))]
            options += [(f"({operand} + '!')", kind, value + "!"), (f"left({operand}, 2)", kind, value[:2])]
            options += [(f"substring({operand}, 1{self.pick(['', ', 3'])})", kind, value[1:4])]
            options += [(f"replace({operand}, 'a', 'oo')", kind, value.replace("a", "oo"))]
        if kind == "int":
            options += [(f"({operand} {self.pick('+-*/%')} 2)", kind, value)]
        return self.pick(option for option in options if option[1] in types or option[1] == kind)

    def from_lists_and_labels(self):
        """Strings. Of a label only the end is taken, since Neo4j's may have a prefix."""
        index, cut = self.pick([0, 0, 1, 2, -1, -2, "1 - 1"]), self.pick(["..2", "1..", "1..3", "-2..", "..-1"])
        lists = [
            values for values, kind in self.lists() if kind == "string[]" and "." in values
        ]  # These have an order.
        return [
            *(
                f"type({name})" if "-" in table else f"right(labels({name})[0], 4)"
                for name, table in self.bound.items()
            ),
            *(each for v in lists for each in (f"{v}[{index}]", f"{v}[{cut}][{index}]", f"head({v})", f"last({v})")),
        ]

    def test(self, depth=2):
        if depth and self.chance(0.3):
            return f"({self.test(depth - 1)} {self.pick(['AND', 'AND', 'OR'])} {self.test(depth - 1)})"
        if depth and self.chance(0.08):
            return f"NOT ({self.test(depth - 1)})"
        if depth and self.bound_nodes() and self.chance(0.1):
            node = self.pick(self.bound_nodes())
            pattern = f"({node}){self.hops(node, self.pick([1, 1, 2]), bind=False)}"
            return self.pick([f"EXISTS {{ MATCH {pattern} }}", f"NOT {pattern}", f"COUNT {{ MATCH {pattern} }} > 1"])
        if depth and len(self.bound) > 1 and self.chance(0.08):
            one, other = self.random.sample(list(self.bound), 2)
            if self.bound[one] == self.bound[other]:
                return f"{one} {self.pick(['=', '<>', '<>'])} {other}"
        operand, kind, value = self.expression() if depth else self.operand()
        options = [
            f"{operand} {self.pick(['=', '=', '<>'])} {text(value)}",
            f"{operand} IS {self.pick(['', 'NOT '])}NULL",
        ]
        other, other_kind, other_value = self.operand([kind])
        if kind == "bool":
            options += [operand]
        elif other_kind == kind:
            options += [f"{operand} {sign} {text(value)}" for sign in ("<", "<=", ">", ">=")]
            options += [
                f"{operand} IN {text([value, other_value])}",
                f"{operand} {self.pick(['=', '<>', '<'])} {other}",
            ]
        if kind == "string":
            options += [f"{operand} STARTS\n WITH {text(value[:2])}", f"{operand} CONTAINS {text(value[1:3])}"]
            options += [f"{operand} ENDS WITH {text(value[-1:])}"]
        return self.pick(options)

    def where(self, share):
        return f" WHERE {self.test()}" if self.chance(share) else ""

    def aggregate(self, last):
        operand, kind, _ = self.expression(("string", "int"))
        options = [("count(*)", "int"), (f"count({self.pick(['', 'DISTINCT '])}{operand})", "int")]
        options += [(f"{self.pick(['min', 'max'])}({operand})", kind)]
        options += [(f"count({self.pick(['', 'DISTINCT '])}{self.pick(self.bound)})", "int")] if self.bound else []
        options += [(f"collect({self.pick(['', 'DISTINCT '])}{operand})", f"{kind}[]")]
        if kind == "int":
            options += [(f"sum({operand})", "int"), *([(f"avg({operand})", "float")] if last else [])]
        return self.pick(options)

    # Other clauses

    def projection(self, kept, last=False):
        """The items of a WITH or RETURN, and the type of each new variable."""
        items = [self.expression()[:2] for _ in range(self.pick([0, 1, 1, 2]))]
        grouped = self.chance(0.5) or not (items or kept)
        items += [self.aggregate(last) for _ in range(self.pick([1, 1, 2]) if grouped else 0)]
        named = {self.name("v"): item for item in dict.fromkeys(items)}
        listed = ", ".join([*kept, *(f"{item} AS {name}" for name, (item, _) in named.items())])
        values = {name: kind for name, (_, kind) in named.items()}
        return ("DISTINCT " if not grouped and self.chance(0.4) else "") + listed, values

    def order(self, keys):
        """By every column, so that the rows before the limit are the same on any engine."""
        ordered = ", ".join(key + self.pick(["", "", " DESC"]) for key in keys)
        return f" ORDER BY {ordered}{self.pick(['', '', ' SKIP 2'])} LIMIT {self.pick([1, 5, 40])}"

    def with_clause(self):
        if self.chance(0.15):
            return [f"WITH *{self.where(0.9)}"]
        kept = [name for name in self.bound if self.chance(0.2 if "-" in self.bound[name] else 0.6)]
        items, self.values = self.projection(kept)
        self.bound = {name: self.bound[name] for name in kept}
        if self.chance(0.25) and kept == self.bound_nodes() and set(self.values.values()) <= set(SCALARS):
            return [f"WITH {items}{self.order([*self.values, *(f'{name}.id' for name in kept)])}"]
        return [f"WITH {items}{self.where(0.4)}"]

    def lists(self):
        lists = [(name, kind) for name, kind in self.values.items() if kind.endswith("[]")]
        return lists + [(f"{n}.{c}", "string[]") for n, t in self.bound.items() for c in self.columns(t, ["string[]"])]

    def unwind(self):
        source, kind = self.pick(self.lists() or [("[1, 2, 2]", "int[]")])
        self.values[name := self.name("v")] = kind.removesuffix("[]")
        return [f"UNWIND {source} AS {name}"]

    def return_clause(self):
        kept = [name for name in [*self.bound, *self.values] if self.chance(0.1)]
        kept = [name for name in kept if not self.values.get(name, "").endswith("[]")]
        items, values = self.projection(kept, last=True)
        sortable = not kept and set(values.values()) <= {"string", "int", "bool"}
        if sortable and self.chance(0.3):
            return f"RETURN {items}{self.order(values)}"
        return f"RETURN {re.sub(r' AS v[0-9]+', '', items) if self.chance(0.2) else items}"

    def ids_of_something(self):
        return f"{' '.join(self.opening())} RETURN {self.pick(self.bound_nodes())}.id AS id"


def text(value):
    return json.dumps(value, ensure_ascii=False)
