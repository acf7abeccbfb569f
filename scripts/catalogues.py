"""Brings the catalogues up to date with the text that the source marks for translation.

    python scripts/catalogues.py        # update every language, and list what each one lacks
    python scripts/catalogues.py fr     # begin a new one as well

A message whose English has changed keeps its old translation, marked fuzzy. That is not shown to
players until somebody has checked it and taken the mark away. Needs Babel.
"""

import sys
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

FRONTENDS = Path(__file__).parents[1] / "src" / "frontends"
CATALOGUES = FRONTENDS / "language" / "catalogues"
MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def marked():
    """Every message in the source."""
    template = Catalog()
    found = extract_from_dir(
        FRONTENDS, keywords=MARKS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for path, _line, text, comments, context in found:
        template.add(text, locations=[(path, None)], auto_comments=comments, context=context)
    return template


def header(code):
    """The start of a new language's file."""
    locale = Locale.parse(code)
    fields = {
        "Language": code,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": Catalog(locale).plural_forms,
        "X-Language-Name": locale.display_name,
        "X-Direction": locale.text_direction,
    }
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{k}: {v}\\n"\n' for k, v in fields.items())


def update(path, template):
    """Rewrite one file, and return the messages that it has yet to translate."""
    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    catalogue.update(template)
    # Babel would drop the header's own fields and add dates, so that stays as it was written.
    head = path.read_text("utf-8").split("\n\n")[0].rstrip()
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        file.write(f"{head}\n\n".encode())
        write_po(file, catalogue, width=100, omit_header=True, ignore_obsolete=True)
    draft.replace(path)
    return [
        message
        for message in catalogue
        if message.id
        and (message.fuzzy or not all(message.string if message.pluralizable else [message.string]))
    ]


def main(codes):
    """Begin the languages in `codes`, then update them all."""
    for code in codes:
        if not (path := CATALOGUES / f"{code}.po").exists():
            path.write_text(header(code), "utf-8")
    template = marked()
    for path in sorted(CATALOGUES.glob("*.po")):
        lacking = update(path, template)
        print(f"{path.name}: {len(template) - len(lacking)} of {len(template)} translated")
        for message in lacking:
            print(f"  {message.id!r}")


if __name__ == "__main__":
    main(sys.argv[1:])
