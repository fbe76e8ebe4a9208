"""Phrases for a save and its outcomes."""

from __future__ import annotations

from ...model.effects import Effect
from ...model.triggers import Circumstance
from ...rules.powers.results import Damage, Give, Save
from .draft import Branch, Draft, Placed, conditions_in
from .phrases import Found, Phrasebook

SAVES = Phrasebook[Draft]()

_AGAINST = "[against (this {magic: magic}|disease|poison|being [magically] <condition>)]"
_MUST = (
    "((must|has to) [then] [each] (make [on]|succeed [on|at]|pass)|makes?|succeeds on) a [successful]"
    f" (dc {{n}} {{score}} save|{{late: <score>}} save dc {{dc: <n>}}) {_AGAINST}"
)


def _begun(draft: Draft, found: Found, branch: Branch) -> Draft | None:
    if draft.save or draft.ending:
        return None
    difficulty = found.number("n") or found.number("dc")
    save = Save(found["score"] or found["late"], difficulty, only_if=draft.only_if)
    draft = draft.with_power(magical=True) if found["magic"] and not draft.is_attack else draft
    return draft.but(save=save, branch=branch, only_if=(), subject="target", sentence_start=len(draft.results))


@SAVES(f"{_MUST} or", role="opens")
def _save_or(draft: Draft, found: Found) -> Draft | None:
    return _begun(draft, found, "failed") if draft.is_about_target else None


@SAVES(f"{_MUST} [unless @ <unable>]")
def _save(draft: Draft, found: Found) -> Draft | None:
    return _begun(draft, found, "failed") if draft.is_about_target else None


@SAVES("{score} save dc {n}")
def _save_of_2024(draft: Draft, found: Found) -> Draft | None:
    return _begun(draft, found, "failed")


@SAVES("(is subjected to the following effect|must make the following save) . {score} save dc {n}")
def _save_as_a_rider(draft: Draft, found: Found) -> Draft | None:
    return _begun(draft, found, "failed") if draft.is_about_target else None


def _labelled(draft: Draft, branch: Branch) -> Draft | None:
    if not (draft.save and draft.has_targets):
        return None
    return draft.but(branch=branch, is_labelled=True, subject="target", only_if=(), ending=None)


@SAVES(
    "[first] failure",
    "on a (failure|fail|failed save) <more>",
    "if (it|the save) fails",
    "a (creature|target) that fails [the save]",
    role="opens",
)
def _failure(draft: Draft, _: Found) -> Draft | None:
    return _labelled(draft, "second" if draft.saves_again else "failed")


@SAVES("second failure", role="opens")
def _second_failure(draft: Draft, _: Found) -> Draft | None:
    return _labelled(draft, "second") if draft.saves_again else None


@SAVES("success", "on a (success|successful save)", "a (creature|target) that succeeds [on the save]", role="opens")
def _success(draft: Draft, _: Found) -> Draft | None:
    return _labelled(draft, "passed")


@SAVES("failure or success", role="opens")
def _either(draft: Draft, _: Found) -> Draft | None:
    return _labelled(draft, "either")


@SAVES("begins to turn to stone", role="opens")
def _description(draft: Draft, _: Found) -> Draft | None:
    return draft if draft.branch == "failed" else None


def _halved(draft: Draft) -> Draft | None:
    harms = any(each.branch == "failed" and isinstance(each.result, Damage) for each in draft.results)
    return draft.but(save=draft.save.but(half=True)) if draft.save and harms else None


@SAVES(
    "[on a (failed save|failure|fail)] (or|and) [takes?] half [as much|that|the] [damage] on a"
    " (successful (1|save)|success)",
)
def _half_after(draft: Draft, _: Found) -> Draft | None:
    return _halved(draft)


@SAVES("on a (failed save|failure) <stop>")
def _only_on_a_failure(draft: Draft, _: Found) -> Draft | None:
    return draft if draft.branch == "failed" and len(draft.results) > draft.sentence_start else None


@SAVES("[takes] [only] half [as much|the] [<type>] damage [only]")
def _half(draft: Draft, _: Found) -> Draft | None:
    return _halved(draft) if draft.branch == "passed" else None


@SAVES("is not ([knocked] {conditions}|pushed|pulled) [or (pushed|knocked prone)]")
def _spared(draft: Draft, found: Found) -> Draft | None:
    is_of_a_failure = all(draft.place_of(name) is not None for name in conditions_in(found["conditions"]))
    return draft if draft.branch == "passed" and is_of_a_failure else None


_IMMUNE = "is immune to (@ s|this|the) [<words>] for [the next] 24 hours"


@SAVES(
    f"if a (creature|target) s save is successful [{{ever: or the effect ends for it}}] (<target>|it) {_IMMUNE}",
    f"(on a successful save (<target>|it)|a (creature|target) that succeeds on the save) {_IMMUNE}",
    f"{{labelled: {_IMMUNE}}}",
)
def _immune_for_a_day(draft: Draft, found: Found) -> Draft | None:
    """Mark the target, and let the power pass over those that this monster has marked."""
    if not draft.save or (found["labelled"] and draft.branch != "passed"):
        return None
    mark = Effect(f"Used to {draft.power.name}"[:80], "day", stacks=False, marks=True, quiet=True)
    branches: tuple[Branch, ...] = ("passed", "failed") if found["ever"] else ("passed",)
    unmarked = Circumstance("marked", mark.name, of="other", negated=True)
    return draft.but(
        results=(*draft.results, *(Placed(Give(mark), branch) for branch in branches)),
        save=draft.save.but(only_if=(*draft.save.only_if, unmarked)),
    )
