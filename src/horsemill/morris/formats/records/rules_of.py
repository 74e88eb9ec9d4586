"""Which rules and draw rules a record has."""

from dataclasses import replace
from functools import partial

from horsemill.errors import InputError
from horsemill.morris.formats import tags
from horsemill.morris.formats.records.record import Record
from horsemill.morris.formats.sanmill import CUSTOM, Variant, variant_in_title, variant_named
from horsemill.morris.formats.settings import GAME, game_named, is_rule, may_be_a_rule, with_settings
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import CLASSIC, TOURNAMENT, Rules
from horsemill.morris.rules.wording import listed, quote


def variant_of(record: Record, chosen: Rules | None, default: Rules, *, numeric: bool) -> Variant:
    """The rules `chosen`, else those that the record names, else PlayOK's for its records, else `default`."""
    record.read_tag("GameType", tags.check_game_type)
    named = record.read_tag("Variant", variant_named)
    if "Rules" in record.tags:  # Our own records give their draw rules in tags, whatever the variant.
        variant = Variant(_tagged(record, chosen))
    elif settings := _settings(record, has_variant=bool(named)):
        variant = _from_settings(record, settings, named, chosen)
    elif named and named.rules != CLASSIC:
        variant = named
        if chosen not in (None, named.rules):
            _overruled(record, "Variant", chosen)
    elif numeric or "playok" in record.tags.get("Site", "").lower():
        variant = Variant(TOURNAMENT)
    else:
        variant = named or Variant(default)
    rules = chosen or variant.rules
    if not named and (name := record.tags.get("Variant", "")).strip().title() not in ("", CUSTOM):
        record.warn(record.tag_lines["Variant"], f"unknown variant {quote(name)}, read under {rules} rules")
    if not (chosen or named or "Rules" in record.tags):
        _doubt_titles(record, rules)
    return Variant(rules, _draws(record, variant.draws))


def _settings(record: Record, *, has_variant: bool) -> dict[str, str]:
    """Those above the game and those written as tags, if any of them is about the rules."""
    above = {} if has_variant and record.inherits_settings else record.settings
    settings = above | {name: record.tags[name] for name in filter(is_rule, record.tags)}
    return settings if GAME in settings or any(map(is_rule, settings)) else {}


def _doubt_titles(record: Record, rules: Rules) -> None:
    for title in record.titles:
        if (named := variant_in_title(title.text)) and (named.rules.board, named.rules.stones) != (
            rules.board,
            rules.stones,
        ):
            record.warn(title.line, f"read under {rules} rules, though the title suggests {named.rules}")


def _from_settings(
    record: Record, settings: dict[str, str], named: Variant | None, chosen: Rules | None
) -> Variant:
    line = record.settings_line or min(record.tag_lines.values())
    try:
        variant = with_settings(named or game_named(settings.get(GAME, CLASSIC.name)), settings)
    except InputError as error:
        raise error.at(f"the settings from line {line}") from None
    if unknown := [name for name, value in settings.items() if may_be_a_rule(name, value)]:
        record.warn(line, f"passed over what may be a rule: {quote(listed(unknown, 'and'))}")
    if chosen not in (None, variant.rules):
        record.warn(line, f"read under {chosen} rules as asked, though the settings are {variant.rules}")
    return variant


def _tagged(record: Record, chosen: Rules | None) -> Rules:
    try:
        tagged = record.read_tag("Rules", Rules.named)
    except InputError:
        if not chosen:
            raise
        tagged = None
    if chosen and tagged != chosen:
        _overruled(record, "Rules", chosen)
    return tagged or CLASSIC


def _overruled(record: Record, tag: str, chosen: Rules | None) -> None:
    doubt = f"read under {chosen} rules as asked, though the {tag} tag says {quote(record.tags[tag])}"
    record.warn(record.tag_lines[tag], doubt)


def _draws(record: Record, usual: DrawRules) -> DrawRules:
    limits = {}
    for tag, rule in tags.DRAW_RULES.items():
        if tag in record.tags:
            limits[rule] = record.read_tag(tag, partial(tags.read_draw_limit, tag))
    return replace(usual, **limits) if limits else usual
