"""LUCKY's own policies. Importing this registers them."""

import dataclasses

from wordzoo.policies.catalogue import GamePolicies, register
from wordzoo.policies.lucky.patient import PatientPolicy, patient_merits
from wordzoo.policies.lucky.search import LongSearch, RaceSearch

# The weak levels must also misjudge, because knowing few words is no handicap in the long form.
_RACE = GamePolicies(
    search=RaceSearch, named={"patient": PatientPolicy}, level_merits=patient_merits, level_misjudgement=200
)

register(_RACE)
register(dataclasses.replace(_RACE, search=LongSearch))
