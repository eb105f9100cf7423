import pytest
from support.pages import headings, links, texts

from notables.pages import sentences
from notables.records import Link

CONTENT = """<div class="hatnote">Main article: Tom King</div><table class="infobox"><tr><td>912<td>Tom King</table>
<p>Queen <a href="{wiki}Oda_of_M%C3%A4rk#Life"> <i>Oda</i></a>'s fleet<sup class="reference"><a href="#n">[1]</a></sup>
sank. <a href="{wiki}Help:IPA">Say</a> it.</p><figure><figcaption>Tom King</figcaption></figure>
{heading}<ul><li>Ida fought.<ul><li>Bruno fled.</li></ul></li></ul><div class="navbox"><p>Tom King</p></div>
<h2>References</h2><p>King, Tom.</p>"""
OLD = '<h2><span class="mw-headline">War</span><span class="mw-editsection">[edit]</span></h2>'
NEW = '<div class="mw-heading"><h2>War</h2><span class="mw-editsection">edit</span></div>'
SKIN = """<!DOCTYPE html><html><title>Mark - Wikipedia, the free encyclopedia</title><body><p>Tom King</p>
<div id="mw-content-text">{}</div></body></html>"""
PARSOID = '<html><head><title>Mark</title></head><body><section>{}<a rel="mw:WikiLink"></a></section></body></html>'


@pytest.mark.parametrize(
    "html",
    [
        SKIN.format(CONTENT.format(wiki="/wiki/", heading=OLD)),
        SKIN.format(CONTENT.format(wiki="https://en.wikipedia.org/wiki/", heading=NEW)),
        PARSOID.format(CONTENT.format(wiki="./", heading="<h2>War</h2>")),
    ],
    ids=["old skin", "new skin", "parsoid"],
)
def test_wikipedia(page, html):
    read = page("saved.html", html)
    assert (read.title, headings(read), links(read)) == ("Mark", [("War", 2)], [("Oda", "Oda_of_Märk")])
    assert texts(read) == ["Queen Oda's fleet sank. Say it.", "Ida fought.", "Bruno fled."]


def test_a_link_that_wikipedia_marks_as_a_redirect(page):
    read = page("a.html", SKIN.format('<p>It fell. <a class="mw-redirect" href="/wiki/Red_Oda">Oda</a> won.</p>'))
    assert sentences(read)[1].links == (Link(0, 3, "Red_Oda", redirect=True),)


def test_a_parsoid_redirect(page):
    assert (
        page("a.html", '<html><link rel="mw:PageProp/redirect" href="./Oda_of_Mark"/></html>').redirect == "Oda_of_Mark"
    )


def test_another_site(page):
    read = page(
        "a.html",
        """<html><title>Mark | A site</title><body><header><p>Tom King</p></header><ul><li><a href="/">Tom King</a></ul>
        <div class="post with-sidebar"><h1>The Mark</h1><p class="by-author">Tom King</p><script>tom()</script>
        <div><a href="/wiki/Us">Oda</a> ruled the Mark for many years.<br><br>She beat
        <a href="https://en.wikipedia.org/wiki/Bruno">Bruno</a><sup><a href="#1">1</a></sup> in the end.</div></div>
        <div id="comments"><p>Tom King</p></div><footer>Tom King</footer></body></html>""",
    )
    assert texts(read) == ["Oda ruled the Mark for many years.", "She beat Bruno in the end."]
    assert (read.title, links(read)) == ("The Mark", [("Bruno", "Bruno")])


@pytest.mark.parametrize(
    "head",
    [
        '<meta property="article:published_time" content="2021-05-03">',
        '<script type="application/ld+json">{"datePublished": "2021-05-03"}</script>',
        '<article><time datetime="2021-05-03"></time></article>',
    ],
)
def test_a_page_keeps_its_own_date(page, head):
    assert page("a.html", f"{head}<p>Oda won.").published == "2021-05-03"


def test_a_page_laid_out_with_a_table(page):
    html = "<table><tr><td><img></td><td><font><p>Oda won.<p>Ida left.</font></td></tr></table>"
    assert texts(page("a.htm", html)) == ["Oda won.", "Ida left."]


def test_markdown(page):
    read = page(
        "a.md",
        "# The Mark\n\n**Oda** beat [Bruno](https://en.wikipedia.org/wiki/Bruno_II)[^1]\nand [[Ida]].\n\n"
        "![Tom King](a.png)\n\n"
        "War\n---\n\n- Ida fought.\n\n```\nTom King\n```\n\n[^1]: King, Tom.\n\n##\xa0Further reading\n\n- Tom King\n",
    )
    assert (read.title, headings(read)) == ("The Mark", [("War", 2)])
    assert texts(read) == ["Oda beat Bruno and Ida.", "Ida fought."]
    assert links(read) == [("Bruno", "Bruno_II"), ("Ida", "Ida")]


def test_front_matter_gives_the_title(page):
    read = page("a.md", '---\ntitle: "The Mark"\nauthor: Tom King\n---\nOda won.\n')
    assert (read.title, texts(read)) == ("The Mark", ["Oda won."])


def test_a_blog(page):
    read = page(
        "a.html",
        """<title>The Mark - Tom's Corner</title><h1>Tom's Corner</h1><p>Posted on May 3, 2021 by Tom King</p>
        <p>Oda fell in 971<sup>4</sup>, on the 9<sup>th</sup> of May, and the Mark fell with her.</p>
        <a href="/next"><p>Tom King lost.</p></a><p>© 2021 Tom King</p>""",
    )
    assert (read.title, texts(read)) == (
        "The Mark",
        ["Oda fell in 971, on the 9th of May, and the Mark fell with her."],
    )


def test_notes_in_markdown_keep_their_years_and_lose_their_citations(page):
    read = page("a.md", "> [!NOTE]\n> Oda won [@king01, p. 4].^[See Tom King.]\n\n955. Ida fled.\n\n1. Bruno fell.")
    assert texts(read) == ["Oda won.", "955. Ida fled.", "Bruno fell."]
