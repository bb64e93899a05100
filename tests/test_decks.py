import html
import json
import re
import subprocess
import zipfile

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from host import decks
from host.cli import main, new_game
from host.scripts.understand.commands import COMMANDS
from host.text import clean

from .process import COMMAND

CARDS = ("tea, with milk", "crème brûlée", "Mum’s “famous” pie", "chess")
LINES = "\r\n".join(CARDS)
QUOTED = '"tea, with milk"\r\n' + "\r\n".join(CARDS[1:])
TABLE = 'Card,Say\r\n"tea, with milk",\r\ncrème brûlée,crem broolay\r\nMum’s “famous” pie,\r\nchess,\r\n'


def read(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return decks.read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deck.txt", LINES),
        ("deck.txt", f"Card\n\n  {LINES}  \n\nCHESS\n"),
        ("deck.CSV", QUOTED),
        ("deck.csv", f"Card\n{LINES}"),
        ("deck.csv", TABLE),
        ("deck.csv", f"Our cards,\n,\n{TABLE},\n"),
        ("deck.csv", "sep=;\nSAY;Notes;card\n" + "".join(f";;{card}\n" for card in CARDS)),
        ("deck.csv", "".join(f"{card};\n" for card in CARDS)),
    ],
)
def test_a_deck_reads_alike_however_it_was_saved(tmp_path, name, text, encoding):
    assert read(tmp_path, name, text.encode(encoding)).cards == CARDS


@pytest.mark.parametrize("text", ["Card;Say\ntea;\nGnocchi;nyokey\ngnocchi;other", "tea,\nGnocchi,nyokey\n"])
def test_the_say_column(tmp_path, text):
    deck = read(tmp_path, "deck.csv", text)
    assert (deck.cards, deck.say) == (("tea", "Gnocchi"), {"Gnocchi": "nyokey"})


@pytest.mark.parametrize("card", ["Straße", "½ pint"])
def test_a_short_old_file_is_not_mistaken_for_utf_16(tmp_path, card):
    assert read(tmp_path, "deck.txt", card.encode("cp1252")).cards == (card,)


def test_utf_8_with_symbols_is_not_mistaken_for_windows_1252(tmp_path):
    assert read(tmp_path, "deck.txt", "½ pint\n™\n").cards == ("½ pint", "™")


def test_control_characters_never_survive(tmp_path):
    assert read(tmp_path, "deck.txt", "\x1b[31mred\x01 \u202ecard\n李明\n").cards == ("red card", "李明")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("deck.txt", "\n \n", "no cards"),
        ("deck.csv", "Card,Say\n", "no cards"),
        ("deck.txt", "tea\n" + "x" * 201, "line 2 .* 200 characters"),
        ("deck.txt", "tea\n" * 1_300_000, "5 MB"),
        ("deck.csv", 'Card,Say\n"tea,\nchess,\n', "line 2 .* quotation mark"),
        ("deck.csv", "Card,Say\ntea, milk, sugar\n", "line 2 has more cells"),
        ("deck.csv", "a,b,c\nd,e,f\n", "header"),
        ("deck.xlsx", b"PK\3\4", "save it as"),
        ("deck.txt", bytes(range(256)) * 3 + b"\0", "not text"),
    ],
    ids=range(9),
)
def test_a_bad_deck_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(decks.DeckError, match=cause):
        read(tmp_path, name, content)


def test_the_built_in_deck():
    deck = decks.read(decks.BUILT_IN)
    banned = {"east", "west", "kipling", "vote", "done", *COMMANDS}
    assert (len(deck.cards), deck.merged) == (300, 0)
    for card in deck.cards:
        assert len(card.split()) <= 4
        assert not banned & set(re.findall("[a-z]+", card.lower()))


def test_cards_seen_lately_come_last_and_the_latest_last_of_all():
    assert decks.dealing_order(list("abcdef"), 1, seen=["C", "a", "c"])[-2:] == ("a", "c")


FIVE = ("karaoke", "afternoon naps", "1984", "haggling", "7 wonders")
LOOKALIKES = (
    *("1984", "7 wonders", "3.14", "#hashtags", "C#", "<3", "AT&T", "-40 degrees", "rock, paper, scissors"),
    *("Taking ____ on a picnic", "___ and ___", "M*A*S*H", "2 * 3 * 4", "*NSYNC", "snake_case_names", "cut&copy"),
    *("<insert name>", "[redacted]", "4-wheel drive", "2001: A Space Odyssey", "E. coli", "9 - 5", "card", "word"),
)


def each(pattern, cards=FIVE):
    """A line for each card. In the pattern, {0} is the card, {1} its number and {2} its category."""
    return "".join(f"{pattern}\n".format(card, n, ("Habits", "Pastimes")[n % 2]) for n, card in enumerate(cards, 1))


MARKERS = ["{1}. ", "{1}) ", "({1}) ", "{1} - ", "{1}: ", "{1}.", "{1} ", "#{1} ", "{1}\t", "{1}.\t", "1. ", "{1}, "]
MARKERS += ["- ", "* ", "+ ", "• ", "•", "•\t", "-", "*", "- [ ] ", "- [x] ", "  - ", "> ", "☐ ", "\uf0b7\t"]


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv", "deck.md"])
@pytest.mark.parametrize("marker", MARKERS)
def test_list_markers_are_taken_off(tmp_path, name, marker):
    deck = read(tmp_path, name, each(marker + "{0}"))
    assert (deck.cards, deck.say) == (FIVE, {})


KEPT = [
    ("txt", "Our cards:\n" + each("{1}. {0}") + "\nThanks, all!"),
    ("txt", '# Ours, "sorted\n' + each("{0}  # new") + "#\n## end"),
    ("txt", "Ours\n----\n" + each("{0} # new")),
    ("txt", ", ".join(FIVE)),
    ("txt", "# Ours\n" + ";".join(FIVE)),
    ("csv", ",".join(FIVE)),
    ("txt", "Word\n" + each("{0}")),
    ("txt", "Card,Say\n" + each("{0}")),
    ("txt", "Term\tCategory\n" + each("{0}\t{2}")),
    ("txt", each("{0},{2}")),
    ("txt", each('"{0}"')),
    ("txt", each("\x1b[1;38;5;2m{0}\x1b(B\x1b[m")),
    ("csv", each("\x1b[1;32m{0}\x1b[0m")),
    ("txt", each('<p class="x"><b>{0}</b>&nbsp;</p>')),
    ("md", "---\ntitle: Ours\n---\nOurs\n====\n\nSome words\nabout them.\n\n" + each("- **{0}**") + "\n***\n"),
    ("md", each("{1}. [_{0}_](https://example.org/a_(b))")),
    ("md", "# Ours\n```text\n" + each("`{0}`") + "```\n"),
    ("md", "Ours.\n\n| # | **Card** | Kind |\n|--:|:--|---|\n" + each("| {1} | *{0}* | {2} |") + "\nThe end.\n"),
    ("txt", "| Activity |\n|---|\n" + each("| {0} |")),
    ("md", f"```json\n{json.dumps(FIVE)}\n```"),
    ("csv", "term\n" + each("{0}")),
    ("csv", "Our cards\nCard\n" + each("{0}")),
    ("csv", "Category;card_name\n" + each("{2};{0}")),
    ("csv", "Activity,Category\n" + each("{0},{2}")),
    ("csv", "Card ID,Card type,Text\n" + each("{1},{2},{0}")),
    ("csv", "# ours, all\n#,Card\n" + each("{1},{0}")),
    ("csv", each("{1},{0},{2}")),
    ("csv", each("{0},{1}0")),
    ("csv", "Timestamp,Email Address,Name,What shall we debate?\n" + each("1/2/2026 7:0{1},a@example.org,Bo,{0}")),
    ("json", '["karaoke", "afternoon naps", 1984, null, "haggling", "7 wonders"]'),
    ("txt", json.dumps(FIVE)),
    ("json", json.dumps({"name": "Ours", "tags": ["fun"], "cards": FIVE})),
    ("json", json.dumps([{"id": n, "text": card, "tags": ["fun"]} for n, card in enumerate(FIVE)])),
    ("md", each("- {0}") + "<!-- to do:\nmore -->"),
    ("html", "<title>T</title><nav><li>Home</li></nav><h1>Ours</h1><p>Hello<ol>" + each("<li><a href=x>{0}</a>")),
    ("txt", "<ul>" + each("<li>{0}</li>").replace("\n", "") + "</ul>"),
    ("html", "<table><tr><th>Kind<th>Card" + each("<tr><td>{2}<td>{0}") + "</table>"),
    ("html", "<style>p {}</style><h1>Ours</h1>" + each("{0}<br>")),
]


@pytest.mark.parametrize(("suffix", "text"), KEPT, ids=range(len(KEPT)))
def test_a_deck_reads_alike_however_it_is_kept(tmp_path, suffix, text):
    deck = read(tmp_path, f"deck.{suffix}", text)
    assert (deck.cards, deck.say) == (FIVE, {})


@pytest.mark.parametrize(
    "cards",
    [
        LOOKALIKES,
        ("karaoke", "afternoon naps", "card", "haggling"),
        ("Karaoke", "Card", "Haggling"),
        ("playing cards", "card", "chess"),
        ("7 wonders", "8 balls", "9 lives"),
        ("1.5 litres", "2.5 children", "3.14"),
        ("1. FC Köln", "chess"),
        ("-40 degrees", "-1"),
    ],
)
@pytest.mark.parametrize("name", ["deck.txt", "deck.csv", "deck.md"])
def test_real_cards_survive(tmp_path, name, cards):
    assert read(tmp_path, name, each("{0}", cards)).cards == cards


@pytest.mark.parametrize(
    "cards", [("tea, with milk",), ("tea, with milk", "rock, paper, scissors"), ("1,000 islands", "10,000 steps")]
)
def test_commas_in_a_text_file_are_punctuation(tmp_path, cards):
    assert read(tmp_path, "deck.txt", each("{0}", cards)).cards == cards


@pytest.mark.parametrize(
    "text",
    ["Card,Say\ntea,\ncard,\n", "Card\ntea\ncard\n", "tea,Food\ncard,Games\n", "1,tea\n2,card\n", "tea,\ncard,\n"],
)
def test_a_card_called_card(tmp_path, text):
    assert read(tmp_path, "deck.csv", text).cards == ("tea", "card")


def test_what_is_left_out_of_a_list_is_named(tmp_path):
    deck = read(tmp_path, "deck.txt", "- tea\n- chess\nnaps")
    assert deck.cards == ("tea", "chess")
    assert '"naps"' in deck.warnings[0]


def test_a_card_that_could_be_a_header_is_named(tmp_path):
    assert 'Took "Card" as a card' in read(tmp_path, "deck.csv", "Party\nCard\nTea").warnings[0]


def test_one_line_may_hold_a_card_called_card(tmp_path):
    assert read(tmp_path, "deck.txt", "card, tea, chess").cards == ("card", "tea", "chess")


@pytest.mark.parametrize(
    "say",
    [
        {"gnocchi": "nyokey", "quinoa": "keen-wah", "Worcestershire": "wooster sher"},
        {"1984": "nineteen eighty-four"},
        {"C#": "see sharp", "AT&T": "A T and T", "karaoke": "carry okey"},
    ],
)
def test_a_headerless_column_of_pronunciations_is_spoken_with_a_warning(tmp_path, say):
    deck = read(tmp_path, "deck.csv", "".join(f"{card},{sound}\n" for card, sound in say.items()))
    assert deck.say == say
    assert "is spoken in place of" in deck.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "karaoke,Pastimes\nnaps,Habits\ntea,Food\n",
        "karaoke,Pastimes\nchess,\nnaps,Habits\ntea,\n",
        "karaoke,Words\nnaps,Habits\n",
        "card,Games\nchess,Games\ntea,Food\n",
        "tea,Food\nchess,Games\n",
        "hot,cold\nwet,dry\nday,night\n",
        "useful,useless\nhappy,unhappy\noverrated,underrated\n",
        "good film,bad film\nfunny,not funny\n",
    ],
)
def test_categories_and_opposites_are_never_spoken(tmp_path, text):
    deck = read(tmp_path, "deck.csv", text)
    assert (deck.cards, deck.say) == (tuple(re.findall("(?m)^[^,]+", text)), {})
    assert "second column is ignored" in deck.warnings[0]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("deck.csv", each("{2},{0}"), "columns that could be the cards.*Card"),
        ("deck.csv", "Nummer;Begriff\n" + each("{1};{0}"), "columns that could be the cards.*Card"),
        ("deck.md", "|Card|\n|-|\n|tea|\n\n|Player|\n|-|\n|Bo|", "different headers"),
        ("deck.json", json.dumps({"easy": FIVE[:2], "hard": FIVE[2:]}), "must be one list"),
        ("deck.json", json.dumps([{"name": "Easy", "list": FIVE}]), "must be one list"),
        ("deck.csv", "Timestamp,First idea,Why?\n1/2/2026 7:01,tea,nice", '"First idea", "Why.".*Card'),
        ("deck.json", '["tea",\n"chess"', "not valid JSON.* line 2"),
        ("deck.json", "[" * 100_000, "not valid JSON"),
        ("deck.json", "{}", "must be one list"),
        ("deck.json", "[{}]", "no cards"),
        ("deck.json", json.dumps(["tea", "x" * 201]), "item 2 .* 200 characters"),
        ("deck.txt", "# nothing\n", "no cards"),
        ("deck.txt", "{\\rtf1 tea}", "plain text"),
        ("deck.ods", "tea", "not a workbook"),
    ],
    ids=range(14),
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(tmp_path, name, text, cause):
    with pytest.raises(decks.DeckError, match=cause):
        read(tmp_path, name, text)


def archive(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return path


def xlsx(folder, sheets, extra=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{html.escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    members, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        members[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}{extra}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
    members["xl/workbook.xml"] = f'<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    members["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    book = f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    members["_rels/.rels"] = f"<Relationships>{book}</Relationships>"
    return archive(folder / "deck.xlsx", members)


def ods(folder, sheets, extra=""):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{html.escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    tables = ""
    for name, rows in sheets.items():
        data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        tables += f'<table:table table:name="{name}">{data}{extra}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content {NAMESPACES}>{tables}</office:document-content>",
    }
    return archive(folder / "deck.ods", members)


RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
REPEATED = (
    '<table:table-row table:number-rows-repeated="1048000">'
    '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
)


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook_gives_the_cards_of_every_sheet_that_has_them(tmp_path, book):
    sheets = {
        "About": [["Made for the party"]],
        "Easy": [["#", "Card", "Say"], [1, "gnocchi", "nyokey"], ["# later"], [2, 1984.0]],
        "Hard": [["Word"], [3.14], ["AT&T"]],
    }
    deck = decks.read(book(tmp_path, sheets))
    assert (deck.cards, deck.say) == (("gnocchi", "1984", "3.14", "AT&T"), {"gnocchi": "nyokey"})
    assert "About" in deck.warnings[0]


def test_a_sheet_may_be_padded_with_empty_cells(tmp_path):
    assert decks.read(ods(tmp_path, {"A": [["tea"], [7]]}, REPEATED)).cards == ("tea", "7")


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_small_workbook_that_unpacks_hugely_is_refused(tmp_path, book):
    with pytest.raises(decks.DeckError, match="unpacks to over 20 MB"):
        decks.read(book(tmp_path, {"A": [["tea"]]}, " " * 20_000_000))


@pytest.fixture
def two_files(tmp_path):
    (tmp_path / "a.txt").write_text("1. Gnocchi\n2. ___ at dawn\n", encoding="utf-8")
    (tmp_path / "b.csv").write_text("gnocchi,nyokey\ntea,\n", encoding="utf-8")
    return [tmp_path / "a.txt", tmp_path / "b.csv"]


@pytest.fixture
def dealt(monkeypatch):
    headers = []

    def host(opened, header, *_, **__):
        opened.close()
        headers.append(header)

    monkeypatch.setattr(new_game.session, "host", host)
    return headers


def test_deck_lists_several_files_and_says_how_it_read_them(two_files):
    result = CliRunner().invoke(main, ["deck", *map(str, two_files)])
    assert result.stdout.splitlines() == ["Gnocchi", "___ at dawn", "tea"]
    assert "a.txt: Took the bullets, numbers or markup off" in result.stderr
    assert "b.csv: Read as cells with commas" in result.stderr
    assert result.stderr.splitlines()[-3:] == [
        '"Gnocchi" is spoken as "nyokey".',
        '"___ at dawn" is spoken with "blank" in the gap.',
        "3 cards; 1 duplicate merged.",
    ]


def test_play_combines_decks_and_warns_of_a_guess(two_files, dealt):
    result = CliRunner().invoke(main, ["play", "--players", "Ann,Bo,Cy", *(f"--deck={file}" for file in two_files)])
    assert (sorted(dealt[0].deck), dealt[0].say) == (["Gnocchi", "___ at dawn", "tea"], {"Gnocchi": "nyokey"})
    assert "b.csv: There is no header" in result.stderr


@given(
    st.lists(st.sampled_from(LOOKALIKES + CARDS), min_size=2, unique=True),
    st.sampled_from(["{1}. {0}", "{1}) {0}", "- {0}", "* [ ] {0}", "• {0}", "- <b>{0}</b>", "\x1b[1m- {0}\x1b[0m"]),
)
def test_any_cards_come_back_from_any_list(tmp_path, cards, pattern):
    assert read(tmp_path, "deck.txt", each(pattern, cards)).cards == tuple(cards)


SCRAPS = [*'\n\n\n,;\t|"#*_-[]{}<>:\\ \x1b\x9b\u202e', "Card", "Say", "tea", "1", "2. ", "&#27;", "<li>", "<td>", "---"]


@given(st.lists(st.sampled_from(SCRAPS), max_size=30), st.sampled_from(["txt", "csv", "md", "json", "html"]))
def test_any_text_gives_printable_cards_or_a_message(tmp_path, scraps, suffix):
    try:
        deck = read(tmp_path, f"deck.{suffix}", "".join(scraps))
        shown = [*deck.cards, *deck.say.values(), *deck.notes, *deck.warnings]
    except decks.DeckError as error:
        shown = [str(error)]
    assert all(text and clean(text) == text for text in shown)


@pytest.mark.parametrize(
    "text",
    [
        "Party cards:\nkites, Being # 1, C # minor",
        "#my cards\nkites\nBeing # 1\n#edited by Ann\nC # minor",
        "**Easy:**\nkites\nHard ones:\nBeing # 1\nC # minor",
        "\uf0b7\tkites\no\tBeing # 1\n\uf0b7\tC # minor",
        "Timestamp,What's your name?,Your suggestion\n1,Al,kites\n2,Bo,Being # 1\n3,Cy,C # minor",
    ],
    ids=range(5),
)
def test_headings_and_pasted_lists(tmp_path, text):
    assert read(tmp_path, "deck.txt", text).cards == ("kites", "Being # 1", "C # minor")


def test_a_card_called_card_in_a_list_costs_no_other(tmp_path):
    assert len(read(tmp_path, "deck.txt", "Shopping list\nKites\nCard\nPorridge").cards) == 4


UNDER_A_HEADER = ("#MeToo movement", "Breaking news:", "Channel # five", "# 1 fan", "// slashes")


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_row_under_a_header_is_never_taken_for_a_comment(tmp_path, book):
    assert decks.read(book(tmp_path, {"A": [["Card"], *zip(UNDER_A_HEADER)]})).cards == UNDER_A_HEADER
    categories = [["Category", "Card"], ["Food:", "pizza"], ["", "sushi"], ["Games:", "chess"]]
    assert decks.read(book(tmp_path, {"A": categories})).cards == ("pizza", "sushi", "chess")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("# ours\nCard\n" + each("{0}", UNDER_A_HEADER), UNDER_A_HEADER),
        ("Notes,Card\nfrom Ann,tea\nsee # above,pizza\n", ("tea", "pizza")),
        ("Card,Banned 1,Banned 2\npicnic,basket,park\nbingo,number,card\n", ("picnic", "bingo")),
        ("Activity,Banned,Category\npicnic,basket,park\nbingo,number,card\n", None),
        ("Card,meaning,example\npicnic,a meal,we had one\n", ("picnic",)),
        ("Card,liste\nbeurre,1\njardin,2\n", ("beurre", "jardin")),
        ("mot,liste\nbeurre,1\njardin,1\nnuage,2\n", None),
        ('Card,Notes\ntea,"hot\n# keep this"\nchess,\n', ("tea", "chess")),
        ('Card\n"tea\n# keep this"\nchess\n', ("tea # keep this", "chess")),
        ("picnic/////lunch on a rug\nsauna/////a hot room\n", ("picnic", "sauna")),
        ("Card,Card,,Card\ntea,chess,,naps\nkites,,,golf\n", ("tea", "chess", "naps", "kites", "golf")),
    ],
    ids=range(11),
)
def test_the_first_row_that_names_the_columns_is_the_header(tmp_path, text, cards):
    if cards:
        assert read(tmp_path, "deck.csv", text).cards == cards
    else:
        with pytest.raises(decks.DeckError, match="Card"):
            read(tmp_path, "deck.csv", text)


def test_whatever_is_left_out_or_changed_under_a_header_is_a_warning(tmp_path):
    deck = read(tmp_path, "deck.csv", "Card,Notes,\n**tea**,,\n,no card here,\nchess,,stray\n")
    assert deck.cards == ("tea", "chess")
    assert all(any(named in warning for warning in deck.warnings) for named in ('"**tea**"', "line 3", '"stray"'))


def test_json_items_with_no_card_are_named(tmp_path):
    with pytest.raises(decks.DeckError, match='"item 2", "item 3"'):
        read(tmp_path, "deck.json", '[{"card": "tea"}, {"text": "naps"}, {"card": ["darts"]}, {"card": "golf"}]')


def with_rows(tmp_path, rows):
    """Style 1 is a percentage."""
    path = xlsx(tmp_path, {"A": [["Card", "Notes"], ["tea"]]}, rows)
    with zipfile.ZipFile(path, "a") as book:
        book.writestr(
            "xl/styles.xml", '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/></cellXfs></styleSheet>'
        )
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>one_x000D_two</t></si><si><t>{'x' * 30_000}</t></si></sst>")
    return path


@pytest.mark.parametrize(
    "cell", ['s="1"><v>0.5</v>', 't="e"><v>#SPILL!</v>', "><f>B1</f>", 't="d"><v>2026-09-11</v>'], ids=range(4)
)
def test_a_card_that_the_sheet_shows_otherwise_is_refused_by_its_cell(tmp_path, cell):
    with pytest.raises(decks.DeckError, match=r"cell A3 .* as text"):
        decks.read(with_rows(tmp_path, f'<row r="3"><c r="A3" {cell}</c></row>'))
    beside = f'<row r="3"><c r="A3"><v>1984</v></c><c r="B3" {cell}</c></row>'
    assert decks.read(with_rows(tmp_path, beside)).cards == ("tea", "1984")


def test_a_hidden_row_is_left_out_and_named(tmp_path):
    deck = decks.read(with_rows(tmp_path, '<row hidden="1"><c><v>7</v></c></row><row><c t="s"><v>0</v></c></row>'))
    assert deck.cards == ("tea", "one two")
    assert 'hidden rows of sheet A: "3"' in deck.warnings[0]


WIDE = '<table:table-cell table:number-columns-repeated="{}"><text:p>x</text:p></table:table-cell>'
COSTLY = {
    "a far cell": lambda folder: with_rows(folder, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "a diagonal": lambda folder: with_rows(
        folder, "".join(f"<row>{'<c/>' * n}<c><v>1</v></c></row>" for n in range(2000))
    ),
    "one text in every row": lambda folder: with_rows(folder, '<row><c t="s"><v>1</v></c></row>' * 100_000),
    "repeated rows": lambda folder: ods(
        folder,
        {"A": []},
        f'<table:table-row table:number-rows-repeated="999999999">{WIDE.format(64)}</table:table-row>',
    ),
    "repeated columns": lambda folder: ods(
        folder, {"A": []}, f"<table:table-row>{WIDE.format(10**9)}</table:table-row>"
    ),
    "one long line": lambda folder: (path := folder / "deck.txt", path.write_text("_" * 800_000))[0],
}


@pytest.mark.linux
@pytest.mark.slow
@pytest.mark.parametrize("kind", COSTLY)
def test_a_small_file_is_read_or_refused_under_a_cap_on_memory_and_work(tmp_path, kind):
    import resource

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))

    result = subprocess.run(
        [*COMMAND, "deck", COSTLY[kind](tmp_path)], capture_output=True, text=True, preexec_fn=capped
    )
    assert result.stdout == "tea\n" or "Cannot use the deck" in result.stderr
