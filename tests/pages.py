"""Real sentences, and the HTML pages, PDFs and Word files that tests set them in."""

import io
import zipfile
import zlib

URL = "https://www.example.org/news/story"
STORY = [
    "The old lighthouse on the headland will shine again in May, three years after a storm broke its lens.",
    "Volunteers carried four hundred panes of glass up the stairs, and a retired optician set each one in its frame.",
    "Fishermen say that they steer by satellite these days, but that they have missed the beam on the way home.",
    "The tower will open to visitors on Sundays, and the keeper's cottage is to become a small museum of the coast.",
]
OTHER = [
    "I climbed those stairs as a child, and I still remember how the whole tower hummed when the wind got up.",
    "The money would have been better spent on the harbour wall, which loses another stone with every spring tide.",
    "Does anyone know whether the path along the cliff has been mended, or must we still go round by the road?",
]
MENU = "<div>" + " | ".join(f'<a href="/{n}">Section number {n}</a>' for n in range(30)) + "</div>"


def paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def html(body, title="Lighthouse shines again", head=""):
    return f"<!doctype html><title>{title}</title>{head}<body>{body}"


def pdf(sheets, info="", trailer="", packings=0, fields=(), bookmarks=()):
    """Each sheet is a list of lines, or of (line, size). The reader finds the objects without a table of their places.

    `fields` are the entries of the first sheet's form fields. `bookmarks` are (heading, sheet), each below the last.
    """
    objects = ["", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>", f"<<{info}>>"]
    first_field, first_mark = 5 + 2 * len(sheets), 6 + 2 * len(sheets) + len(fields)
    widgets = " ".join(f"{first_field + number} 0 R" for number in range(len(fields)))
    for lines in sheets:
        sized = ((line, 9) if isinstance(line, str) else line for line in lines)
        drawn = " ".join(f"/F {size} Tf {size + 5} TL ({line}) '" for line, size in sized)
        stream = f"BT 40 780 Td {drawn} ET".encode("latin-1")
        for _ in range(packings):
            stream = zlib.compress(stream)
        filters = "/FlateDecode" * packings
        objects.append(f"<</Length {len(stream)}/Filter[{filters}]>>\nstream\n{stream.decode('latin-1')}\nendstream")
        resources = f"/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Annots[{widgets * (len(objects) == 5)}]"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    objects += (f"<</Type/Annot/Subtype/Widget/Rect[0 0 99 9]{entries}>>" for entries in fields)
    objects.append(f"<</First {first_mark} 0 R>>")
    for heading, sheet in bookmarks:
        objects.append(f"<</Title({heading})/Dest[{6 + 2 * sheet} 0 R/Fit]/First {len(objects) + 2} 0 R>>")
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(sheets)))
    form = f"/AcroForm<</Fields[{widgets}]>>" * bool(fields)
    objects[0] = f"<</Type/Catalog/Pages 2 0 R/Outlines {first_mark - 1} 0 R{form}>>"
    objects[1] = f"<</Type/Pages/Count {len(sheets)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Info 4 0 R{trailer}>>\n%%EOF\n".encode("latin-1")


def docx(body, **parts):
    """`parts` are further files in the archive, such as core or footnotes."""
    word = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    files = {
        "_rels/.rels": '<Links><Relationship Type="x/officeDocument" Target="word/document.xml"/></Links>',
        "word/document.xml": f"<w:document {word}><w:body>{body}</w:body></w:document>",
    }
    for name, content in parts.items():
        files["docProps/core.xml" if name == "core" else f"word/{name}.xml"] = f"<w:part {word}>{content}</w:part>"
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def word_paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"
