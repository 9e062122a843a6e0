import pytest
from editing import edited
from lsprotocol import types

TIPS = "scripts/tips.rhai"

# What is typed in a function that is given a seat, a name that must be offered, and one that must not.
IN_A_SCRIPT = {
    "a host function": ("ro‸", "roll_chart", "coins"),
    "the game's function": ("ta‸", "take_turn", "coins"),
    "the library's function": ("dr‸", "draw_up_to", "coins"),
    "a parameter": ("log(se‸", "seat", "cell"),
    "a variable in scope": ("let near = 1; { let far = 2; } log(‸", "near", "far"),
    "a seat's value": ("seat.‸", "coins", "price"),
    "a built-in property": ("if seat.ne‸", "next", "top"),
    "a zone's property": ("let n = seat.hand.‸", "count", "coins"),
    "a card's field, in a loop": ("for card in seat.hand { if card.‸", "price", "coins"),
    "a card's value, in a closure": ("seat.hand.filter(|card| card.‸", "wear", "coins"),
    "the result of a call": ("draw(game.deck, seat.hand).‸", "kind", "hand"),
    "in a template": ("log(`🎲 ${seat.‸", "coins", "price"),
    "after a broken line": ("let = ;\n    seat.‸", "coins", "price"),
    "a zone of the table": ("game.‸", "deck", "hand"),
    "an option": ("options.‸", "goal", "hand_size"),
    "a constant": ("constants.‸", "hand_size", "goal"),
    "a chart": ('roll_chart("‸', "haggle", "sale"),
    "a chart, with the quote closed": ('roll_chart("‸");', "haggle", "sale"),
    "an event": ('emit("s‸', "sale", "haggle"),
    "a link": ('walk(cell_named("door"), "‸', "inward", "door"),
    "a link, after a dot": ('cell_named("door").walk("‸', "inward", "door"),
    "a card": ('create_card("old-‸', "old-boot", "sale"),
    "a card's id": ('if seat.hand.top.id == "‸', "hammer", "sale"),
    "a field's words": ('if seat.hand.top.kind != "‸', "food", "hammer"),
    "a field's words, in a call": ('having(seat.hand, "kind", "‸', "food", "hammer"),
    "a question's settings": ('choose(seat, "Which, then?", [1, 2], #{ ‸', "pass", "luck"),
    "a chart's inputs": ('roll_chart("haggle", #{ ‸', "luck", "pass"),
    "an event's fields": ('emit("sale", #{ seller: seat, ‸', "amount", "pass"),
}


@pytest.mark.parametrize("case", IN_A_SCRIPT)
async def test_in_a_half_typed_line_of_a_script(editor, case):
    typed, wanted, unwanted = IN_A_SCRIPT[case]
    offered = await editor.replace(TIPS, "    seat.coins", f"    {typed}\n    seat.coins").completions()
    assert wanted in offered and unwanted not in offered


# A file, what the typing follows, what is typed, a name that must be offered, and one that must not.
IN_DATA = {
    "a section": ("game.toml", "[game]", "\n[zo‸", "zones", "players"),
    "a key": ("game.toml", "[game]\n", "pla‸\n", "players", "zones"),
    "a key of a card": ("game.toml", "[cards.old-boot]\n", "‸\n", "price", "players"),
    "a key in an inline table": ("game.toml", "[zones]\n", "shelf = { se‸\n", "seen_by", "price"),
    "a key of a step": ("game.toml", "steps = [\n", "    { wh‸\n", "when", "steps"),
    "an event in a key": ("game.toml", "[cards.old-boot]\n", "before.‸\n", "sale", "price"),
    "a zone": ("game.toml", "[cards.old-boot]\n", 'zone = "‸\n', "discards", "sale"),
    "a word": ("game.toml", "steps = [\n", '    { kind = "‸\n', "sealed", "food"),
    "a field's word": ("game.toml", "[cards.old-boot]\n", 'kind = "‸"\n', "food", "sealed"),
    "a flag": ("game.toml", "[zones]\n", "shelf = { pile = ‸\n", "true", "all"),
    "who sees it": ("game.toml", "[zones]\n", "shelf = { seen_by = '‸' }\n", "nobody", "true"),
    "an effect": ("game.toml", "[cards.old-boot]\n", 'effect = "gain(1); ‸\n', "gain", "sale"),
    "a file of the library": ("game.toml", 'library = ["decks"', ', "‸', "paying", "sale"),
    "a function": ("game.toml", "steps = [\n", '    { run = "ti‸\n', "tip", "coins"),
    "a snippet's variable": ("game.toml", 'played = "', "am‸", "amount", "coins"),
    "Rhai in TOML": ("game.toml", "[cards.old-boot]\n", 'played = "owner.‸\n', "coins", "price"),
    "Rhai in a long string": (
        "game.toml",
        "[cards.old-boot]\n",
        "played = '''\nlog(1);\ncard.‸\n'''\n",
        "wear",
        "coins",
    ),
    "a name in Rhai in TOML": ("game.toml", "[cards.old-boot]\n", 'played = "emit(\\"‸"\n', "sale", "coins"),
    "an event's field": ("game.toml", 'after.sale = "', "event.‸", "amount", "coins"),
    "a key of a test": ("tests/selling.toml", "[[test]]\n", "win‸\n", "winners", "zones"),
    "what a test expects": ("tests/selling.toml", "expect = { ", '"seat1.‸', "coins", "price"),
    "a card in a test": ("tests/selling.toml", '["apple", ', '"old-‸', "old-boot", "sale"),
    "a heading": ("cards.csv", "played,text", ",co‸", "copies", "zones"),
    "a word in a sheet": ("cards.csv", "Heavy.\n", "pear,Pear,1,‸", "food", "gain"),
    "an effect in a sheet": ("cards.csv", "Heavy.\n", "pear,Pear,1,food,g‸", "gain", "food"),
    "Rhai in a sheet": ("cards.csv", "gain(1),", "owner.‸", "coins", "price"),
}


@pytest.mark.parametrize("case", IN_DATA)
async def test_in_a_half_typed_line_of_toml_or_a_sheet(editor, case):
    file, before, typed, wanted, unwanted = IN_DATA[case]
    offered = await editor.replace(file, before, before + typed).completions()
    assert wanted in offered and unwanted not in offered


@pytest.mark.parametrize(
    ("file", "old", "new", "choice", "result"),
    [
        (TIPS, 'roll("d2")', 'log("🎲"); create_card("old-b‸")', "old-boot", 'create_card("old-boot")'),
        (TIPS, 'roll("d2")', "roll_chart(ha‸)", "haggle", 'roll_chart("haggle")'),
        ("game.toml", 'card_zone = "deck"', "card_zone = de‸", "deck", 'card_zone = "deck"\n'),
    ],
)
async def test_a_choice_replaces_what_was_typed_and_brings_its_quotes(editor, file, old, new, choice, result):
    offered = await editor.replace(file, old, new).completions()
    assert result in edited(editor.text(file), offered[choice].text_edit)


TRADE = """
    [values.table]
    goods = { type = "resources" }
    demand = { base = 1 }
    [boards.coast.cells]
    port = { label = "Port Royal" }
"""


@pytest.mark.parametrize(
    ("file", "typed", "wanted"),
    [
        ("scripts/trade.rhai", "fn f() { game.goods.‸", ["salt", "wool"]),
        ("scripts/trade.rhai", 'fn f(seat) { gain(seat, "2 salt, 1 w‸', ["salt", "wool"]),
        ("scripts/trade.rhai", 'fn f() { cell_on(game.coast, "‸', ["door", "port", "till"]),
        ("more.toml", '[effects.boom]\nmodifiers = [{ value = "‸', ["cancelled", "demand"]),
        ("more.toml", '[boards.coast.cells.bay]\nbeside = ["‸', ["bay", "door", "port", "till"]),
    ],
)
async def test_only_resources_cells_or_derived_values_are_offered_where_only_they_fit(editor, file, typed, wanted):
    editor.replace("game.toml", "[game]", '[game]\nresources = ["salt", "wool"]').write("trade.toml", TRADE)
    assert sorted(await editor.write(file, typed).completions()) == wanted


@pytest.mark.parametrize(("typed", "is_opened"), [('create_card("old-‸', True), ("1 -‸", False), ('log("a"‸', False)])
async def test_a_hyphen_or_a_quote_opens_the_list_only_within_a_text(editor, typed, is_opened):
    context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, typed[-2])
    assert bool(await editor.replace(TIPS, 'roll("d2");', typed).completions(context)) == is_opened


@pytest.mark.parametrize("typed", ["// seat.‸", "log(`the seat.‸", 'log("the seat.‸', "let se‸"])
async def test_nothing_is_offered_in_words_or_for_a_new_name(editor, typed):
    assert await editor.replace(TIPS, "    seat.coins", f"    {typed}\n    seat.coins").completions() == {}


@pytest.mark.parametrize(
    ("typed", "signature", "parameter"),
    [
        ("draw_up_to(3, ‸", "draw_up_to(size, hand, deck, discards)", "hand"),
        ('choose(seat, "One, two", [1, 2‸', "choose(who, text, choices) -> choice", "choices"),
        ('choose(seat, "?", ids(seat.hand), ‸', "choose(who, text, choices, settings) -> choice", "settings"),
        ('cell.walk("inward", ‸', "walk(cell, link, steps) -> cell", "steps"),
        ("groups(cells, |from, to| ‸", "groups(cells, |from, to| joined) -> list", "|from, to| joined"),
    ],
)
async def test_a_signature_marks_the_value_that_is_being_written(editor, typed, signature, parameter):
    assert await editor.replace(TIPS, 'roll("d2");', typed).signature() == (signature, parameter)


async def test_signatures_are_given_in_toml_and_for_a_sheets_effects(editor):
    assert await editor.replace("game.toml", '"card.wear += 1"', '"tip(‸').signature() == ("tip(seat)", "seat")
    assert await editor.replace("cards.csv", "gain(1)", "gain(‸").signature() == ("gain(amount)", "amount")
