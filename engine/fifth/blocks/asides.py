"""Phrases of traits that need no rule: they bear on no fight, or say what the sheet's numbers already hold."""

from __future__ import annotations

from .draft import Draft
from .phrases import Phrasebook

ASIDES = Phrasebook[Draft]()

_SENSES = "(hearing|sight|smell)"
_INCLUDED = "included in (the|its) attacks?"

ASIDES.skips(
    # Breathing.
    "@ can breathe (air and water|only underwater|both air and water)",
    "but it (needs to|must) be submerged at least once every <n> hours to avoid suffocating [outside water]",
    "[while out of water] (@|it) can hold its breath for <n> (minutes|hours?) [outside water]",
    # Noticing, tracking and talking.
    f"@ has advantage on wis perception checks that rely on {_SENSES} ([or|and] {_SENSES})*",
    "@ can pinpoint [by scent] the location of <words> [such as coins and gems] within <feet> of <me>",
    "@ can perfectly recall any path it has traveled",
    "while @ is on the same plane of existence as its master the 2 of them can communicate"
    " telepathically with each other",
    "@ is immune to any effect that would sense its emotions or read its thoughts as well as any divination spell that"
    " it refuses",
    "@ knows if it hears a lie",
    "@ can communicate with <words> as if they shared a language",
    "@ can magically (communicate simple ideas emotions and images telepathically with|transmit simple messages and"
    " images to) any creature within <feet> of it that can understand a language",
    "this form of telepathy does not allow the receiving creature to telepathically respond",
    "@ can mimic (animal sounds and humanoid voices|simple sounds it has heard such as <anything> <stop>)",
    "(a creature that hears the sounds can tell they|a hearer can discern the sounds) are imitations [only] with a"
    " successful dc <n> wis insight check",
    "wis insight checks made to ascertain <my> intentions or sincerity (have|are made with) disadvantage",
    # Things, and coming back long after.
    "@ deals double damage to objects and structures",
    "@ (is considered to be a <word> animal|counts as 1 size larger) for the purpose of determining its"
    " carrying capacity",
    "@ cannot wear or carry anything",
    "if (it|@) dies (@|it) returns to life in <dice> days and regains all its hp",
    "(a destroyed <words>|if destroyed @) gains a new body in <dice> (days|hours) [if its heart is intact]"
    " (regaining all its hp and becoming active again|reviving with all its hp)",
    "the new body appears (within <feet> of (the <word>|@ s heart)|in a unoccupied space within @ s lair)",
    "if @ dies its body disintegrates (in|into) <words> [<words>] leaving behind only equipment (@|the <word>) was"
    " wearing or carrying",
    "only a wish spell can prevent this trait from functioning",
    "if @ dies outside <words> its body <words> [in sulfurous smoke] and it gains a new body (instantly|in <dice> days)"
    " reviving with all its hp somewhere (in|on) <words>",
    # Already in the attacks, or in the climbing speed.
    f"a melee weapon deals 1 extra die of its damage when @ hits with it {_INCLUDED}",
    "(and deal|when @ hits with (any|a metal melee) weapon (the weapon|it) deals|any metal melee weapon"
    " @ wields deals) a extra <dice> <type>"
    f" damage [on a hit] {_INCLUDED}",
    "@ can climb difficult surfaces including (upside down on|along) ceilings without needing to make a ability check",
)
