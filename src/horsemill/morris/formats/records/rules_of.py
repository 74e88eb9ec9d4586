"""Which rules and draw rules a record has."""

from dataclasses import asdict
from functools import partial

from horsemill.errors import InputError
from horsemill.morris.formats import tags
from horsemill.morris.formats.records.gathering import Record
from horsemill.morris.formats.sanmill import CUSTOM, Variant, variant_named
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import CLASSIC, TOURNAMENT, Rules
from horsemill.morris.rules.wording import quote


def variant_of(record: Record, chosen: Rules | None, default: Rules, *, numeric: bool) -> Variant:
    """The rules `chosen`, else those that the record names, else PlayOK's for its records, else `default`."""
    record.read_tag("GameType", tags.check_game_type)
    named = record.read_tag("Variant", variant_named)
    if "Rules" in record.tags:  # Our own records give their draw rules in tags, whatever the variant.
        rules = _tagged(record, chosen)
        return Variant(rules, _draws(record, DrawRules()))
    from_playok = numeric or "playok" in record.tags.get("Site", "").lower()
    if named and not (from_playok and named.rules == CLASSIC):
        if chosen and named.rules not in (chosen, CLASSIC):
            _overruled(record, "Variant", chosen)
        return Variant(chosen or named.rules, _draws(record, named.draws))
    rules = chosen or (TOURNAMENT if from_playok else default)
    if not named and (name := record.tags.get("Variant", "")).strip().title() not in ("", CUSTOM):
        record.warn(record.tag_lines["Variant"], f"unknown variant {quote(name)}, read under {rules} rules")
    return Variant(rules, _draws(record, DrawRules()))


def _tagged(record: Record, chosen: Rules | None) -> Rules:
    try:
        tagged = record.read_tag("Rules", Rules.named)
    except InputError:
        if not chosen:
            raise
        tagged = None
    if chosen and tagged != chosen:
        _overruled(record, "Rules", chosen)
    return chosen or tagged or CLASSIC


def _overruled(record: Record, tag: str, chosen: Rules) -> None:
    doubt = f"read under {chosen} rules as asked, though the {tag} tag says {quote(record.tags[tag])}"
    record.warn(record.tag_lines[tag], doubt)


def _draws(record: Record, usual: DrawRules) -> DrawRules:
    limits = asdict(usual)
    for tag, rule in tags.DRAW_RULES.items():
        if tag in record.tags:
            limits[rule] = record.read_tag(tag, partial(tags.read_draw_limit, tag))
    return DrawRules(**limits)
