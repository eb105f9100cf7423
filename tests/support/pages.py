"""Views of a page that are easy to compare with literals."""


def texts(page):
    return [paragraph.text for section in page.sections for paragraph in section.paragraphs]


def links(page):
    paragraphs = (paragraph for section in page.sections for paragraph in section.paragraphs)
    return [(p.text[link.start : link.end], link.target) for p in paragraphs for link in p.links]


def headings(page):
    return [(section.title, section.level) for section in page.sections[1:]]
