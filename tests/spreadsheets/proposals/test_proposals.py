import io

import openpyxl
import pytest

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.proposals.columns import Shown, propose
from cardbase.spreadsheets.proposals.fields import write_schema
from cardbase.spreadsheets.proposals.kinds import Reading
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from rules import Kind


def sheet_of(text):
    return Sheet(Bundle([Source("sheet.csv", text.encode())]), SiteLimits())


def schema_of(text):
    sheet = sheet_of(text)
    return write_schema(sheet, propose(sheet))


def column_of(header, cells):
    cells = [cell.replace('"', '""') for cell in cells]
    rows = "".join(f'Imp {n},Flies.,"{cell}"\n' for n, cell in enumerate(cells))
    return propose(sheet_of(f"Name,Text,{header}\n{rows}"))[2]


@pytest.mark.parametrize(
    ("cells", "reading"),
    [
        (["1", "2.5", "-", "", "0"], Reading(Kind.NUMBER, ("*", "X"))),
        (["0", "1", "1"], Reading(Kind.NUMBER, ("*", "X"))),
        (["1", "2", "3", "XX", "ANY"], Reading(Kind.NUMBER, ("*", "ANY", "X", "XX"))),
        (["1", "2", "3", "4", "abc"], Reading(Kind.NUMBER, ("*", "X", "abc"))),
        (["1", "2", "3", "4", "single use"], Reading(Kind.TEXT)),
        (["5/5/10 m", "5/5/10 m", "10/20 m"], Reading(Kind.TEXT)),
        (["yes", "No", "YES"], Reading(Kind.FLAG)),
        (["x", "", ""], Reading(Kind.FLAG)),
        (["Promotional", "", "Promotional"], Reading(Kind.FLAG)),
        (["No", "", "No"], Reading(Kind.TERMS)),
        (["No", "no", "No"], Reading(Kind.FLAG)),
        (["Sea, Sky", "Sea", "sky"], Reading(Kind.TERMS)),
        (["Sky, Far; Sea", "Sea", "Sky, Far"], Reading(Kind.TERMS, separator=";")),
        (
            ["run fly", "RUN fly", "run FLY", "RUN FLY", "run", "RUN", "fly", "FLY"],
            Reading(Kind.TERMS, separator=" ", case_sensitive=True),
        ),
        (["Draw a card.", "Draw a card.", "Gain life."], Reading(Kind.TEXT)),
        (["", ""], Reading(Kind.TEXT)),
        (["1", "2", "1", "2", "2", "Ant count"], Reading(Kind.TEXT)),
        (["Douse%nRest", "Douse%nRest", "Rest", "Rest"], Reading(Kind.TEXT)),
        (["<b>Rush</b>", "<b>Rush</b>", "Guard", "Guard"], Reading(Kind.TEXT)),
    ],
)
def test_cells_suggest_their_kind(cells, reading):
    assert column_of("Promo", cells).reading == reading


@pytest.mark.parametrize(
    ("text", "identity"),
    [
        ("Name,Cost\nImp,1\nOgre,2", []),
        ("Name,Subtitle,Cost\nVey,The Bold,2", ["subtitle"]),
        ("Name,Set,Rarity,Text,Cost\nImp,A,Rare,Flies.,1\nImp,B,Common,It flies.,1.0", []),
        ('Name,Set,Tags\nImp,A,"Sea, Sky"\nImp,B,"sky, sea"', []),
        ("Id,Other ID,Name,Cost\n1,a,Imp,1\n2,b,Imp,1", []),
        ("Row,Name\n1,Imp\n2,Imp\n3,Ogre\n4,Elf", []),
        ("Name,Cost,Colour\nImp,1,Red\nImp,2,Blue\nElf,1,Red", ["color"]),
        ("Name,Elite,Level,Cost\nImp,,1,3\nImp,x,1,3\nImp,,2,3\nElf,,2,4", ["elite", "level"]),
        ("Name,Might\nImp,1\nImp,2", []),
    ],
)
def test_a_subtitle_a_level_or_a_few_labels_tell_namesakes_apart(text, identity):
    assert schema_of(text).tables["identity"] == ["name", *identity]


@pytest.mark.parametrize(
    "header",
    [
        "Code,Card Name,Card Type,Rarity,Set,Rules Text,@count",
        "code,name,type_code,rarity_code,pack_code,text,quantity",
        "cardId,cardName,cardType,rarity,setName,effectText,Amount",
        "Código,Nombre,Tipo,Rareza,Edición,Texto,Cantidad",
        "Código,Nome da carta,Tipo,Raridade,Coleção,Efeito,Quantidade",
        "Code,Nom,Type,Rareté,Extension,Effets,Nombre",
        "Kennung,Kartenname,Art,Seltenheit,Erweiterung,Beschreibung,Anzahl",
        "Codice,Nome,Tipo,Rarità,Espansione,Testo,Quantità",
        "コード,カード名,種類,レアリティ,収録弾,効果,枚数",
        "코드,카드 이름,종류,희귀도,세트,효과,수량",
    ],
)
def test_the_usual_headers_are_known_in_eight_languages(header):
    rows = "01001,Imp,Beast,Rare,Core,Flies.,2\n01001a,Elf,Beast,Rare,Core,Runs.,1"
    fields = ["id", "name", "type", "rarity", "edition", "text", "copies"]
    assert list(schema_of(f"{header}\n{rows}").fields.values()) == fields


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Cards\n\nCard Name;Title;Set\nImp;Lord;A", ["name", "title", "edition"]),
        ("Mi juego\nCoste,Nombre\n1,Dragón\n2,Elfo", ["coste", "name"]),
        ("이름,비용\n용,1\n요정,2", ["name", "비용"]),
        ("Name,2nd cost,%,Order\nImp,1,2,3", ["name", "field_2nd_cost", "field", "order_2"]),
        ("Id,Name\n1,Imp\n1,Ogre", ["id_2", "name"]),
        ("Unique ID,Name\nab1,Imp\ncd2,Ogre", ["id", "name"]),
        ("Identifier,Name\nFire,Imp\nFrost,Ogre", ["identifier", "name"]),
        ("name,title\nmoss_troll,Moss Troll\ntin_heron,Tin Heron", ["name_2", "name"]),
        ("name,displayName\nmossTroll,Moss Troll\ntinHeron,Tin Heron", ["name_2", "name"]),
        ("Face,LensName\n1H,You\n1C,People", ["face", "name"]),
        ("Name,Lore\nImp,1\nElf,2", ["name", "lore"]),
        ("Name,Lore\nImp,It was born in a stove.", ["name", "flavor"]),
        ("Name,Number\nImp,3\nElf,3\nOrc,1\nRat,1", ["name", "copies"]),
        ("Name,Number\nImp,1\nElf,2\nOrc,3", ["name", "number"]),
        ("Name,Number\nImp,1\nImp,2\nElf,1\nElf,2", ["name", "number_2"]),
        ('Name,Set\nImp,"A:1, B:2"\nElf,"A:2, C:9"', ["name", "set"]),
        ("Name,Colour\nImp,#ff0000", ["name", "colour"]),
        ("Name,Colour\nImp,#f00\nElf,#00ff00\nOrc,#00f", ["name", "color"]),
        ("Name,Colour,Suit\nImp,#f00,Cup\nElf,#0f0,Cup\nOrc,#00f,Rod", ["name", "colour", "color"]),
        ("Name,Color\nImp,{{ accent_bad }}", ["name", "color_2"]),
        ("Name,N,E,S,W\nImp,1,2,3,4\nElf,1,5,5,2", ["name", "n", "e", "s", "w"]),
        (
            "Name,Number\n" + "".join(f"Imp {n},{n % 8 + 1}\n" for n in range(32)),
            ["name", "number_2"],
        ),
        (
            "Nom,nbCartes,nbActions,nbAchats\nForge,3,0,0\nFoire,0,2,1",
            ["name", "nbcartes", "nbactions", "nbachats"],
        ),
        ("Singular,Cards\nSmith,3\nMoat,2\nLab,2\nInn,2", ["name", "cards"]),
        ("Name,Effect\nImp,____\nElf,____\nOrc,draw 2", ["name", "text"]),
        (
            "Text,Does\nPay ten,tax\nPay two,tax\nGo back,move\nGo on,move\nGo home,move",
            ["text", "does"],
        ),
        ("Name,Qty per deck,Draw count\nImp,2,1", ["name", "copies", "draw_count"]),
        ("Nome,QtdInicial\nImp,2", ["name", "copies"]),
        ("Name,Main Text\nImp,Flies.", ["name", "text"]),
        ("cid,Name,Grid\nc1,Imp,2\nc2,Elf,3", ["id", "name", "grid"]),
        (f"Card,Qty\n{'Pay the bank for your seed. ' * 3},2", ["text", "copies"]),
        ("Name,Image\nImp,imp.png", ["name", "art"]),
        ("Name,Prompt\nImp,Tell of a lie.", ["name", "text"]),
        ("Deck,Name of spell,Cost\nRed,Zap,1\nBlue,Fog,2", ["deck", "name", "cost"]),
        ("nom,effet,texte_effet\nImp,draw ALL_CARDS,Pioche tout.", ["name", "effet", "text"]),
        (
            ",,Needs,Gives\nName,Qty,Ore,Ore\nImp,1,2,3",
            ["name", "copies", "needs_ore", "gives_ore"],
        ),
        ("Name,Art\nA,1\nB,2\nC,3\nD,1\nE,1\nF,2", ["name", "art_2"]),
        ("Name,Attack/Health\nImp,1/2\nElf,", ["name", "attack/health"]),
        ("Name,Attack/Health\nImp,1/2\nElf,3", ["name", "attack_health"]),
        ("text,feature\nBig Yard,FAMILY\nNear Bars,NIGHT", ["name", "feature"]),
        ("Type (1),Name (2),Effect (3)\nOrc,Imp,Draw.", ["type", "name", "text"]),
        ("Name,Effect\nImp,~\nElf,~\nOrc,Draw a card.", ["name", "text"]),
        ("label,item-count,Credit\nImp,2,Ada Ink", ["name", "copies", "artist"]),
        ("s,Name\n1,Imp\n2,Elf\n3,Orc\n4,Rat", ["id", "name"]),
        ("卡牌名称,效果,Repeticiones\n抽牌,抽一张牌,2", ["name", "text", "copies"]),
        ("".join(f"OGN-1{n},Imp {n},3\n" for n in range(10)), ["id", "name", "column_3"]),
        ("---,Name,Initial_quantity\nImpKey,Imp,2", ["id", "name", "copies"]),
        ("LP,Name\n" + "".join(f"{n},Imp {n}\n" for n in range(1, 25)), ["number", "name"]),
        ("Turn,Name\n" + "".join(f"{n},Imp {n}\n" for n in range(1, 9)), ["turn", "name"]),
        ("Text,Mood\nI do not agree with you.,Cross\nI will think it over.,", ["text", "mood"]),
        ("name,effect_id\nImp,imp_effect", ["name", "id"]),
        ("Trick,Text\nAmbush,Steal one\nFeint,Draw two", ["name", "text"]),
        ('name,effect,effectText\nImp,"[[""coin"", 2]]",💰💰', ["name", "effect", "text"]),
        ("Name,Effect,Description\nImp,STEAL ALL 2,Take two.", ["name", "effect", "text"]),
        (
            "Imp,1,Flies\nElf,2,Draw a card when it comes into play.\nOrc,2,Hits\n"
            "Rat,1,Each other player loses one life.",
            ["name", "column_2", "text"],
        ),
        (
            "Action,Hint\nready,\n" + "fire,Deal one damage to any foe.\n" * 12,
            ["name", "hint"],
        ),
        ("牌名,效果\n播种,抽两张牌\n,抽一张牌\n,抽三张牌", ["name", "text"]),
        (
            "Name,Cost,18\n" + "".join(f"Imp {n},1,2\n" for n in range(9)),
            ["name", "cost", "copies"],
        ),
        ("Type,Text\nTask,Sing the first song that comes to mind.", ["type", "text"]),
        ("0 Name,1 Type,2. Cost\nImp,Beast,1", ["name", "type", "cost"]),
        (
            "id,text\nc1,Run an advert in the papers.\nc2,Offer free returns for all.",
            ["id", "text"],
        ),
        (
            "Text,Left label,Right label\nWill you pay for the bridge?,Pay,Wait",
            ["text", "left_label", "right_label"],
        ),
        ("name,effect,info\nImp,attack,敵に毒を与える", ["name", "effect", "text"]),
        (
            "Name,Venue effect,Duel text\nImp,Nobody may use a spear.,Strike at once or yield.",
            ["name", "venue_effect", "duel_text"],
        ),
        ("Name,cardcolor\nImp,agile_color", ["name", "cardcolor"]),
        ("nombre,magie\n-1,Feu\n-25,Eau", ["nombre", "name"]),
        ("Card,Name\n" + "".join(f"{n},Imp {n}\n" for n in range(1, 25)), ["number", "name"]),
        ("".join(f"{n * 7},Imp {n},3\n" for n in range(25)), ["number", "name", "column_3"]),
    ],
)
def test_headers_and_cells_together_choose_the_fields(text, fields):
    assert list(schema_of(text).fields.values()) == fields


@pytest.mark.parametrize(
    ("header", "cells", "shown"),
    [
        ("Notes", ["Too strong?", ""], Shown.PRIVATE),
        ("Designer comments", ["Cut it.", "Fine"], Shown.PRIVATE),
        ("Constraints and notices", ["Counts as a play."] * 2, Shown.FACE),
        ("Notiz", ["Zu stark?"] * 2, Shown.PRIVATE),
        ("Note", ["1", "2"], Shown.FACE),
        ("More", ["https://example.invalid/1"] * 2, Shown.OFF),
        ("Look", ["../t/front.html"] * 2, Shown.OFF),
        ("text_template", ["Deal two to a foe of your choice."] * 2, Shown.FACE),
        ("Art description", ["An imp that leaps from a stove."] * 2, Shown.OFF),
        ("Score", ["#REF!", "#REF!"], Shown.OFF),
        ("Script", ['[["draw", 2]]', '{"draw": 1}'], Shown.OFF),
        ("Base link", ["1", "2"], Shown.FACE),
        ("Frame", ["gold", "plain"], Shown.OFF),
        ("Style", ["Crane", "Tiger"], Shown.FACE),
        ("Model", [f"imp_model_{n}" for n in range(20)], Shown.OFF),
        ("Trigger", ["ON_PLAY", "ON_DEATH"], Shown.OFF),
        ("Upkeep", ["Pay {RED_MANA}.", "Pay {ANY_MANA}."], Shown.FACE),
        ("FX", ["op MoveFoes · n 2", "op DrawCards · n 1"], Shown.OFF),
        ("Path", ["Honour", "Night"], Shown.FACE),
        ("Added", ["2026-01-02", "2026-03-04"], Shown.OFF),
        ("otherId", ["1", "2"], Shown.OFF),
        ("Blitz Legal", ["No", ""], Shown.OFF),
        ("Name (FR)", ["Lutin", "Ogre"], Shown.OFF),
        ("text_de", ["Fliegt.", "Fliegt."], Shown.OFF),
        ("Search", ["imp 0", "imp 1", "imp 2"], Shown.OFF),
        ("Suit", ["Imp", "Imp", "Imp"], Shown.FACE),
        ("Enabled", ["0", "1"], Shown.OFF),
        ("Version", ["0.5.0", "0.5.1"], Shown.OFF),
        ("Total value", ["1.5", "2", "Err:509"], Shown.OFF),
        ("State", ["done", "", "WIP"], Shown.OFF),
        ("State", ["Poisoned", "Asleep"], Shown.FACE),
        ("Row number", ["2", "3"], Shown.OFF),
        ("Scene", ["An imp that leaps from a stove, in a cartoon style."] * 2, Shown.OFF),
        ("Choice", ['["Rig the election", "Wait"]'] * 2, Shown.FACE),
    ],
)
def test_only_what_plays_is_on_the_face(header, cells, shown):
    assert column_of(header, cells).shown is shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('Name,JS\nImp,"{name: ""Imp""},"\nElf,"{name: ""Elf""},"', Shown.OFF),
        ('Name,Does\nImp,"{draw: 1}"\nElf,"{heal: 2}"', Shown.FACE),
        ("Name,Effect,Text\nImp,STEAL ALL 2,Take two.", Shown.OFF),
        ("Name,Credits\nImp,2\nElf,3", Shown.FACE),
        ("Name,Save key\n" + "".join(f"Imp {n},{n}x{n}\n" for n in "abcdefghijklm"), Shown.OFF),
        ("Name,Key\n" + "".join(f"Imp {n},Red\n" for n in "abcdefghijklm"), Shown.FACE),
        ("Name,Display name\nImp,IMP\nElf,ELF\nOrc,ORC\nRat,R@T", Shown.OFF),
        ("Title,name\nThe Feast,feastLate\nThe Siege,siegeEarly", Shown.OFF),
        ("Name,Done?\nImp,x\nElf,", Shown.OFF),
        ('Name,Color\nImp,"(B=133,G=0,R=143,A=0)"', Shown.OFF),
        ("Name,Extra\n" + "Imp,-\n" * 99 + "Elf,Draw a card when it lands.", Shown.FACE),
        ("Name,Value\n" + "".join(f"Imp {n},{n}{{fire_rune}}\n" for n in range(20)), Shown.FACE),
        ("Name,Source,Type\nImp,event,event\nElf,action,action", Shown.OFF),
        ("Name,Cost (old),Cost\nImp,1,2", Shown.OFF),
        ("Title,Title length\nImp,3", Shown.OFF),
        ("Name,Length\nImp,3", Shown.FACE),
        ("Imp,Yes,1\nElf,No,2\nOrc,Yes,3", Shown.OFF),
        ("Name,Old age,Cost\nImp,1,2", Shown.FACE),
        ("Word,Translation\nSurau,Surround", Shown.FACE),
        ("Name,Translation,Text\nImp,Vuela.,Flies.", Shown.OFF),
        ("Name,Icon\n" + "".join(f"Imp {n},sail-{n}\n" for n in "abcdefghijklm"), Shown.OFF),
        ("Name,Icon\nImp,sword\nElf,shield", Shown.FACE),
        ("Name,Sum\nImp,7\nElf,9", Shown.FACE),
        ("Name,Reach,Text\nImp,RANGE 2,Take two.", Shown.FACE),
        ("Name,Does,Text\nImp,spawn_unit,Bring a unit.", Shown.OFF),
        ("Name,Does\nImp,spawn_unit", Shown.FACE),
        ("Name,Does,Text\nImp,spawn_unit,\nElf,,Draw a card.", Shown.FACE),
        ("Name,Energy,Text\nA,fire,Hit it.\nB,fire_fire,Hit it.\nC,fire_fire,Hit it.", Shown.FACE),
        ("name,effectType,text\nImp,Skip,Skip a turn.", Shown.OFF),
        ("Name,Effect1,Text\nImp,boost,Pizza is code.", Shown.FACE),
        ("Name,Effect type,Text\nImp,Curse,Skip a turn.", Shown.FACE),
        ("Name,Method,Text\nImp,ADD,Add them up.", Shown.OFF),
        ("Name,Function,Text\nImp,Guards the gate,Add them up.", Shown.FACE),
        ("Name,Value,Text\n" + "".join(f"I{n},{n},Deal {n}.\n" for n in range(2, 8)), Shown.OFF),
        ("Name,Value,Text\n" + "".join(f"I{n},{n},Deal 3.\n" for n in range(2, 8)), Shown.FACE),
        ("Name,vpValue,Text\n" + "".join(f"I{n},2,Draw 2 of {n}.\n" for n in "abcde"), Shown.FACE),
        ("Name,Attack,Text\n" + "".join(f"I{n},{n},Deal {n}.\n" for n in range(2, 8)), Shown.FACE),
        ("Name,Official\n" + "".join(f"Imp {n},true\n" for n in range(9)), Shown.OFF),
        ("Name,Armour\n" + "".join(f"Imp {n},0\n" for n in range(9)), Shown.FACE),
        ("Name,Base cost,Cost\nImp,1,1\nElf,2,2", Shown.OFF),
        ("Name,Attack,Cost\nImp,1,1\nElf,2,2", Shown.FACE),
        ("Name,Res\nThe Imp,the_imp\nAn Elf,an_elf\nOld Orc,old_orc", Shown.OFF),
        ("Name,,Cost\nElf,tidy up,1\n" + "Imp,,1\n" * 10, Shown.OFF),
        ("Text,,Name\nDraw one,then rest,Elf\n" + "Draw two,,Imp\n" * 10, Shown.FACE),
        ("Name,Form\nImp,combo\n" + "Elf,final\n" * 9, Shown.FACE),
        ("Name,header_color\nImp,f57f23\nElf,274ea1", Shown.OFF),
        ("Name,Does,Text\nImp,api.draw();,Draw one.", Shown.OFF),
        ("Name,Translated name\nSceriffo,Šerif", Shown.OFF),
        ("Name,Est. turns,Text\nImp,3,Draw two.", Shown.OFF),
        ("Nom,Est,Texte\nImp,3,Pioche deux cartes.", Shown.FACE),
        ("Name,Efficiency\nImp,1.333\nElf,2.000", Shown.OFF),
        ("Name,Efficiency\nImp,1\nElf,2", Shown.FACE),
        ("Name,nameid\nImp,1202\nElf,1210", Shown.OFF),
        ("Név,Cél,Képesség\nImp,own_entity,Húzz két lapot a paklidból.", Shown.OFF),
        ("Name,Version\nImp,v1\nElf,v2", Shown.OFF),
    ],
)
def test_code_is_off_the_face_where_the_card_says_it_otherwise(text, shown):
    assert propose(sheet_of(text))[1].shown is shown


@pytest.mark.parametrize(("other", "kind"), [("Cost", Kind.TEXT), ("Text", Kind.TERMS)])
def test_an_effect_is_text_where_the_cards_have_no_other(other, kind):
    rows = "".join(f"Imp {n},Rest,Heal\n" for n in range(4))
    assert propose(sheet_of(f"Name,Passive effect,{other}\n{rows}"))[1].reading.kind is kind


@pytest.mark.parametrize(("cells", "kind"), [("011", Kind.FLAG), ("012", Kind.NUMBER)])
def test_under_a_question_nought_and_one_are_no_and_yes(cells, kind):
    assert column_of("isAttack", cells).reading.kind is kind


def workbook(**tabs):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        for line in text.split("\n"):
            tab.append(line.split(","))
    book.save(out)
    return Bundle([Source("cards.xlsx", out.getvalue())])


@pytest.mark.parametrize(
    ("name", "text", "used"),
    [
        ("Spells", "Title,Cost,Effect\nZap,1,Deal one.", True),
        ("Recipes", "Recipe,Bonus\nSoup,Recover three life at once.", True),
        ("Walls", "Wall,Height,Width\nHedge,1,2", True),
        ("Pictures", "Name,File\nfire,fire.png\nice,ice.png\nmud,mud.png", False),
        ("Economy", ",Wood,Glass\nSmall,1,2\nBig,0.5,3", False),
        ("Old cards", "Name,Type,Cost,Text\nRat,Beast,1,Bites.", False),
        ("The Old Road", "Name,Type,Cost,Text\nRat,Beast,1,Bites.", True),
        ("Drinks", "Potion name,Price,Strength\nHaste,5,2", True),
        ("Supply", "Resource,Count,Rarity,Per turn\nWood,17,0.49,1.545\nOre,3,0.78,0.647", False),
        ("Length", "Players,Turns,Draws\n2,30,15\n3,24,13", False),
        ("Starter", "Name,Qty\nImp,2\nElf,3", False),
        ("Figures", "Name,Value\nAverage cost,1.5", False),
        ("Sheet2", "Row Labels,Sum of Cost,Average of Cost\nBeast,1,1\nFolk,2,2", False),
        ("Keywords", "Keyword,Description\nFlying,Only fliers can block it.", False),
    ],
)
def test_a_tab_counts_unless_something_speaks_against_it(name, text, used):
    cards = "Name,Type,Cost,Text\nImp,Beast,1,Flies.\nElf,Folk,2,Runs."
    bundle = workbook(Cards=cards, **{name: text})
    sheet = Sheet(bundle, SiteLimits())
    assert sheet.skipped == ([] if used else [name])
    assert [each.code for each in sheet.notices] == ([] if used else ["table_left_out"])
    assert Sheet(bundle, SiteLimits(), [name.upper()]).skipped == ["Cards"]


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("Name,Planet,Symbol\nRed,Mars,♂\nBlue,Neptune,♆", False),
        ("Kind,Count\nRed,3\nBlue,3", False),
        ("Colour,Captain,Cost\nRed,Ada,2\nBlue,Bo,3", True),
        ("Name,Motto,House\nAda,Onward,Red\nBo,Steady,Blue", True),
        ("Name,Life,Hand\nRed,20,5\nBlue,18,6", True),
        ("Name,Effect\nRed,Your beasts may attack at once.\nBlue,Draw one more each turn.", True),
    ],
)
def test_a_tab_that_only_lists_the_values_of_a_column_holds_no_cards(text, used):
    rows = (f"Imp {n},{house},Beast,{n},Flies." for n, house in enumerate(["Red", "Blue"] * 3))
    cards = "\n".join(["Name,House,Type,Cost,Text", *rows])
    sheet = Sheet(workbook(Cards=cards, Houses=text), SiteLimits())
    assert sheet.skipped == ([] if used else ["Houses"])


def test_a_tab_whose_names_are_guessed_does_not_rename_the_names_of_the_others():
    guessed = "Tribes,Colors\nRats,Red\nBats,Blue"
    cards = "Name,Type,Cost,Text\nImp,Beast,1,Flies.\nElf,Folk,2,Runs."
    sheet = Sheet(workbook(Peoples=guessed, Cards=cards), SiteLimits(), ["Peoples", "Cards"])
    assert sheet.cells[sheet.roles["name"]] == ["Rats", "Bats", "Imp", "Elf"]


def test_a_tab_that_describes_the_editions_holds_no_cards():
    rows = (f"Imp {n},{pack},Beast,{n},Flies." for n, pack in enumerate(["Sea", "Sky"] * 3))
    cards = "\n".join(["Name,Pack,Type,Cost,Text", *rows])
    packs = "Name,Price,About\nSea,5,Adds ships to the game.\nSky,6,Adds birds to the game."
    assert Sheet(workbook(Cards=cards, Packs=packs), SiteLimits()).skipped == ["Packs"]


def test_a_label_has_spaces_where_its_header_has_underscores():
    table = schema_of("Name,Wall_HP\nImp,2").tables["fields"]["wall_hp"]
    assert table["label"] == "Wall HP"


@pytest.mark.parametrize(("tabs", "named"), [(("Sheet1", "Hoja 2"), False), (("Sea", "Sky"), True)])
def test_tabs_that_nobody_named_are_no_editions(tabs, named):
    book = workbook(**{tab: f"Name,Cost,Text\nImp of {tab},1,Flies." for tab in tabs})
    assert Sheet(book, SiteLimits()).names_editions is named


@pytest.mark.parametrize(("ids", "used"), [((2, 2, 4), False), ((1, 2, 3), True)])
def test_a_tab_that_goes_by_the_ids_of_the_cards_holds_none(ids, used):
    cards = "\n".join(["id,Name,Cost,Text", *(f"{n},Imp {n},1,Flies." for n in range(1, 6))])
    effects = "\n".join(["id,unit,type,rarity", *(f"{n},Ore {n},stock,Rare" for n in ids)])
    sheet = Sheet(workbook(Cards=cards, Effects=effects), SiteLimits())
    assert sheet.skipped == ([] if used else ["Effects"])


def test_every_list_that_is_called_cards_holds_them():
    text = """{"buy": {"cards": [{"name": "Imp", "text": "Flies."}]},
               "sell": {"cards": [{"skill": 1}, {"skill": 2}]}}"""
    assert Sheet(Bundle([Source("cards.json", text.encode())]), SiteLimits()).size == 3


@pytest.mark.parametrize(
    ("below", "skipped"),
    [
        ("int,string,string,List<int>", [2]),
        ("번호,이름,효과,비용", [2]),
        ("번호,이름,효과,비용\nint,str,str,int", [2, 3]),
        ("No,Title,Effect,Price", []),
        ("7,string,string,string", []),
    ],
)
def test_rows_that_describe_the_columns_are_no_cards(below, skipped):
    sheet = sheet_of(f"Id,Name,Text,Cost\n{below}\n1,Imp,Flies.,2")
    assert sheet.size == (1 if skipped else 2)
    notices = [each.values["rows"] for each in sheet.tables[0].notices]
    assert notices == ([skipped] if skipped else [])


def test_words_for_no_value_do_not_make_text_of_a_column_of_numbers():
    assert column_of("Year", ["1517", "null", "N/A", "NaN"]).reading == Reading(
        Kind.NUMBER, ("*", "X")
    )


@pytest.mark.parametrize(("last", "shown"), [("5", Shown.OFF), ("6", Shown.FACE)])
def test_a_total_is_off_the_face_only_if_it_adds_up_what_is_there(last, shown):
    sheet = sheet_of(f"Name,Cost,Wit,Grit,Total\nImp,9,1,2,3\nElf,9,,5,{last}")
    assert propose(sheet)[-1].shown is shown
