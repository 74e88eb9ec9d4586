"""Which rules and draw rules a record has."""

from dataclasses import asdict
from functools import partial

from horsemill.errors import InputError
from horsemill.morris.formats import tags
from horsemill.morris.formats.records.record import Record
from horsemill.morris.formats.sanmill import CUSTOM, Variant, variant_named
from horsemill.morris.formats.settings import is_rule, may_be_a_rule, with_settings
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import CLASSIC, TOURNAMENT, Rules
from horsemill.morris.rules.wording import listed, quote


def variant_of(record: Record, chosen: Rules | None, default: Rules, *, numeric: bool) -> Variant:
    """The rules `chosen`, else those that the record names, else PlayOK's for its records, else `default`."""
    record.read_tag("GameType", tags.check_game_type)
    named = record.read_tag("Variant", variant_named)
    if "Rules" in record.tags:  # Our own records give their draw rules in tags, whatever the variant.
        variant = Variant(_tagged(record, chosen))
    elif any(map(is_rule, record.settings)) and not (named and record.inherits_settings):
        variant = _from_settings(record, named or Variant(CLASSIC), chosen)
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
    return Variant(rules, _draws(record, variant.draws))


def _from_settings(record: Record, base: Variant, chosen: Rules | None) -> Variant:
    line = record.settings_line
    try:
        variant = with_settings(base, record.settings)
    except InputError as error:
        raise error.at(f"the settings from line {line}") from None
    if unknown := [name for name, value in record.settings.items() if may_be_a_rule(name, value)]:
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
    limits = asdict(usual)
    for tag, rule in tags.DRAW_RULES.items():
        if tag in record.tags:
            limits[rule] = record.read_tag(tag, partial(tags.read_draw_limit, tag))
    return DrawRules(**limits)
