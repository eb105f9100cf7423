// Searching: by the starts of words, whatever their accents, and by a span of years.
const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
  fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty.first`.split(/\s+/);
const BC = String.raw`(?: (b\.?c\.?(?:e\.?)?)| a\.?d\.?| c\.?e\.?)?(?!\w)`;
const inEra = (first, last, bc) => (bc ? [-Math.max(first, last), -Math.min(first, last)] : [first, last]);

// Each way to type a span, with its first and last year. A century has both of its round years.
const SPANS = [
  [
    String.raw`(?:the )?(\d\d?(?:st|nd|rd|th)|${ORDINALS.join("|")})[ -]c(?:entury|ent\.?|\.)?${BC}`,
    (word, bc) => {
      const number = parseInt(word) || ORDINALS.findIndex((ordinal) => word.match(`^${ordinal}$`)) + 1;
      return inEra(100 * (number - 1), 100 * number, bc);
    },
  ],
  [String.raw`(?:the )?(\d{1,3}0)['’]?s${BC}`, (year, bc) => inEra(+year, +year + (year.endsWith("00") ? 99 : 9), bc)],
  [
    String.raw`(\d{1,4}) ?(?:[-–—]|to) ?(\d{1,4})${BC}`,
    (first, last, bc) => inEra(+first, +(bc ? last : first.slice(0, -last.length) + last), bc),
  ],
];

// Lower-case words between single spaces. `letters` has the plain spelling of such letters as "ł" and "æ".
function folded(text, letters) {
  const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/\p{L}/gu, (c) => letters[c] ?? c);
  return plain.replace(/['’]s\b|['’`]/g, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

// A test for the items that a search finds. Each has a folded `text`; an event also has its dates, `from` and `to`.
function searchFor(typed, items, letters) {
  const lower = typed.toLowerCase().replace(/\s+/g, " ");
  const [span, years] = SPANS.map(([pattern, read]) => [lower.match(String.raw`\b${pattern}`), read]).find(([m]) => m) ?? [];
  const [first, last] = span ? years(...span.slice(1)) : [];
  const inSpan = (item) => !span || (item.from && item.from[0] <= last && item.to[0] >= first);
  // A numeral stays with the name before it, so that "Napoleon I" finds neither Napoleon III nor Francis I.
  const terms = folded(lower.replace(span?.[0] ?? "", " "), letters).match(/\S+(?: [ivx]+(?!\S))?/g) ?? [];
  const tests = terms.map((term) => {
    const whole = (item) => ` ${item.text} `.includes(` ${term} `);
    if (!term.includes(" ")) return (item) => ` ${item.text}`.includes(` ${term}`);
    const begun = new RegExp(` ${term}[ivx]*[^ivx ]`); // "Queen Vi" is on its way to "Queen Victoria".
    return items.some(whole) ? whole : (item) => begun.test(` ${item.text}`);
  });
  return (item) => inSpan(item) && tests.every((test) => test(item));
}
