"""Views of a page that are easy to compare with literals."""


def texts(page):
    return [paragraph.text for section in page.sections for paragraph in section.paragraphs]


def links(page):
    paragraphs = (paragraph for section in page.sections for paragraph in section.paragraphs)
    return [(p.text[link.start : link.end], link.target) for p in paragraphs for link in p.links]


def headings(page):
    return [(section.title, section.level) for section in page.sections[1:]]


def by_page(page):
    """Each run of text with the printed page that it stands on; "12n" for a footnote."""
    found = []
    for paragraph in (paragraph for section in page.sections for paragraph in section.paragraphs):
        ends = [offset for offset, _ in paragraph.pages[1:]]
        for (start, label), end in zip(paragraph.pages, [*ends, None], strict=False):
            found.append((label + "n" * paragraph.note, paragraph.text[start:end].strip()))
    return found
