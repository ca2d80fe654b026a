"""The sentence for each code that `rules` and the catalogue report."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    # Queries and bounds
    "query_too_long": _("This is longer than %(limit)s characters. Shorten it."),
    "query_too_many_texts": _(
        "A search can look for at most %(limit)s words, names or pieces of text. Leave some out."
    ),
    "odds_too_long": _(
        "These odds would take more than %(limit)s steps to work out. "
        "Ask about fewer mulligans or an earlier turn."
    ),
    "nested_too_deep": _("This is nested more than %(limit)s levels deep. Simplify it."),
    "unopened_bracket": _("This bracket was never opened."),
    "unclosed_bracket": _("This bracket is never closed. Add a “)”."),
    "unclosed_quote": _("This quotation mark is never closed. Add another after the words."),
    "missing_condition": _("A word or a condition is missing here."),
    "missing_field": _("“%(op)s” needs a field right before it, with no space between."),
    "missing_value": _("A value is missing here."),
    "misplaced_order": _(
        "“order:” sorts all results. It cannot follow “-” or stand alone by “or”."
    ),
    "only_in_search": _("“%(name)s:” works only in a search."),
    "bad_operator": _("“%(field)s” cannot be compared with “%(name)s”."),
    "bad_reference": _("“%(name)s” should have the form @zone.field."),
    "needs_deck": _("“%(name)s” reads a deck, and there is none here. Quote it to find the text."),
    "wrong_kind": _("“%(name)s” is another kind of field than “%(field)s”."),
    "symbol_has_no_order": _("“%(name)s” is a symbol, so nothing is above or below it."),
    "not_a_number": _("“%(name)s” is not a number, which “%(field)s” needs."),
    "unknown_field": _("There is no field “%(name)s”."),
    "unknown_zone": _("There is no zone “%(name)s”. The zones are: %(choices)s."),
    "unknown_format": _("There is no format “%(name)s”. The formats are: %(choices)s."),
    "unknown_flag": _("There is no flag “%(name)s”. The flags are: %(choices)s."),
    "unknown_value": _("“%(name)s” is not a value of “%(field)s”. Its values are: %(choices)s."),
    "no_such_term": _("No card has “%(name)s” as its “%(field)s”, so that matches nothing."),
    "unexpected_in_bound": _(
        "“%(name)s” does not belong here. A bound holds whole numbers, @zone.field and #rule, "
        "joined by + - * or //."
    ),
    "bad_divisor": _("“//” needs a whole number above 0 on its right."),
    "bad_product": _("“*” needs a whole number on one side."),
    "needs_number_field": _("“%(name)s” is not a number field."),
    "field_needs_per": _(
        "A bare field such as “%(name)s” needs “per”. Otherwise write @zone.field."
    ),
    # Game files
    "slug_changed": _("The slug is in the game's addresses, so it has to stay “%(name)s”."),
    "term_in_rule": _("This names “%(name)s”, which would no longer exist. Change it first."),
    "bad_toml": _("This is not valid TOML: %(detail)s."),
    "newer_version": _(
        "This has format version %(version)s, and this Cardbase reads up to version "
        "%(supported)s. Upgrade Cardbase to open it."
    ),
    "bad_version": _("There is no format version %(version)s. Write %(supported)s."),
    "unknown_key": _("There is no key “%(name)s” here. The keys are: %(choices)s."),
    "missing_key": _("“%(name)s” is required. Add it."),
    "not_a_choice": _("“%(name)s” is not one of: %(choices)s."),
    "expected_integer": _("This should be a whole number."),
    "expected_number": _("This should be a number."),
    "expected_text": _("This should be some text in quotes."),
    "expected_short_text": _("This is too long for a name."),
    "expected_boolean": _("This should be true or false."),
    "expected_list": _("This should be a list, in [ ]."),
    "expected_table": _("This should be a table, in { }."),
    "bad_value": _("This value cannot be used: %(detail)s."),
    "bad_slug": _("“%(name)s” cannot be a slug. Use up to 50 small letters, digits and hyphens."),
    "bad_id": _(
        "“%(name)s” cannot be an id. Start with a letter, and use up to 50 letters, digits, "
        "hyphens and underscores."
    ),
    "bad_hex": _("“%(name)s” is not a colour code such as #b3372f."),
    "reserved_name": _("The name “%(name)s” is taken. Choose another."),
    "built_in_kind": _("“%(name)s” is built in, and its type is always “%(kind)s”."),
    "never_private": _("“%(name)s” cannot be private. Keep secrets in a field of the game's own."),
    "never_on_printing": _("“%(name)s” is built in, and always belongs to the card."),
    "private_field": _(
        "“%(name)s” is private, so no rule, identity or layout can use it. Make it public, or use "
        "another field."
    ),
    "option_needs_kind": _("“%(name)s” applies only to a field of the type “%(kind)s”."),
    "declared_twice": _("“%(name)s” is declared twice. Remove one."),
    "out_of_range": _("This should be from %(min)s to %(max)s."),
    "negative": _("This cannot be below 0."),
    "empty_list": _("This list is empty. Fill it, or leave the key out."),
    "cycle": _("These depend on each other in a circle: %(names)s."),
    "nothing_to_remove": _("No rule “%(name)s” is inherited, so “false” has nothing to remove."),
    "min_above_max": _("No deck can meet this rule: min is %(min)s, and max is only %(max)s."),
    "several_demands": _("A rule makes one demand, and this has: %(names)s. Split it."),
    "bad_aim": _("This should be a number of copies, as in 24, or a percentage in quotes."),
    "missing_bound": _("This rule needs min, max or exactly."),
    "missing_demand": _("This rule demands nothing. Add min, max, exactly, require or share."),
    "unknown_rule": _("This format has no rule “%(name)s”. To subtract, put spaces around “-”."),
    "rule_has_no_total": _(
        "“#%(name)s” needs a rule that counts cards, or has sum, distinct or highest, without per."
    ),
    "needs_key": _("“%(name)s” works only beside “%(other)s”. Add that, or remove this."),
    "expected_date": _("This should be a date, as year-month-day: 2026-06-01."),
    "from_after_until": _("This rule never applies: it starts on %(first)s and ends on %(last)s."),
    "value_selects_nothing": _(
        "A rule with “value” selects no cards. Move “cards” to a rule that it reads with “#”."
    ),
    "needs_text_field": _(
        "“%(name)s” alone stands for allowances that are written on cards, so it needs a text "
        "field."
    ),
    "misplaced_reference": _(
        "“%(name)s” needs a field before it, as in color:@zone.field. Only a rule’s own list can "
        "hold @zone.field alone."
    ),
    "bad_allowance_limit": _(
        "A limited allowance is a whole number, “of” and a query, as in “2 of cost>5”."
    ),
    "bad_allowance": _(
        "The line “%(text)s” under “%(field)s” of %(name)s allows nothing, since it cannot be "
        "read. %(cause)s"
    ),
    "rule_may_wait": _(
        "This rule is never checked while the zone “%(zone)s” is empty, and no rule asks for a "
        "card there. Give the zone optional = true, or add a rule with min = 1 for it."
    ),
    "measure_unread": _(
        "This rule has no bounds, so it only measures, and no rule reads #%(name)s. Add min, max "
        "or exactly if it should limit decks."
    ),
    # Decklists
    "decklist_too_large": _("This list is larger than %(limit)s bytes."),
    "decklist_too_long": _("This list has more than %(limit)s lines."),
    "too_many_cards": _("“%(text)s” takes the list past %(limit)s cards. Check its count."),
    "patterns_too_long": _("These patterns have more than %(limit)s characters. Use fewer."),
    "not_shell_style": _(
        "“%(name)s” is a regular expression. In a pattern, * is any text and ? is one character."
    ),
    "passed_comment": _("The comment “%(text)s” was passed over."),
    "passed_line": _("“%(text)s” names no card, and was passed over."),
    "passed_preamble": _("“%(text)s” stands before the start of the list, and was passed over."),
    "passed_total": _("The total in “%(text)s” was passed over."),
    "passed_remark": _("“%(text)s”, beside %(name)s, was passed over."),
    "passed_numbering": _(
        "The numbers from 1 to %(last)s were taken for numbering. If they are counts, remove the "
        "marks after them."
    ),
    "passed_format": _("“%(name)s” is not a format of this game, and was passed over."),
    "zone_ended": _("%(zone)s does not take %(name)s, so that zone ends above this line."),
    "blank_starts_side": _("The cards after this blank line were put in %(zone)s."),
    "blank_starts_nothing": _(
        "The cards after this blank line stay in the deck. If they belong elsewhere, write that "
        "zone’s name above them."
    ),
    "no_setup": _("%(name)s does not say how a deck is dealt. Add [setup] to its definition."),
    # Commands
    "unknown_game": _("There is no game “%(name)s”. The games are: %(choices)s."),
    "cannot_read": _("This file cannot be read: %(cause)s."),
    "file_too_large": _("This file is larger than %(limit)s bytes."),
    "ambiguous_date": _("“%(name)s” may be any of %(choices)s. Write the one that you mean."),
    "bad_date": _("“%(name)s” is not a date. Write it as year-month-day: 2026-06-01."),
    # Printing
    "too_many_to_print": _("That is more than %(limit)s cards. Print them in several parts."),
}
