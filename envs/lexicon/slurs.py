"""Which words are slurs, as a best effort: insults to people for their origin, faith, sexuality or disability.

The English patterns start from SCOWL's lists of offensive words. The rest are model-labelled. A word that is mostly
harmless, such as SPADE, is not here, and neither is swearing.
"""

import functools
import re

from wordzoo.envs.lexicon.alphabet import Alphabet

_ENGLISH_NOUNS = """
abo bohunk boong bulldyke chinaman chinamen chink chinkie chinky cholo coolie cooly coon coonass dago darkey darkie
darky dyke fag fagot gippo golliwog golliwogg gollywog gook greaseball gringo gyp gyppo halfbreed hebe homo honkey
honkie honky hymie injun jap jewboy jigaboo kaffir kafir kanaka kike kraut ladyboy lesbo lez lezzie lezzy mick mongoloid
mulatta mulatto mulattress negress octoroon paki papist pikey polack poof pooftah poofter poove quadroon raghead redskin
retard retardate sambo schvartze schwartze shemale shiksa shikse sodomite spastic spaz spazz spic spick squaw squawman
squawmen tard towelhead trannie tranny wetback whitey wigga wigger wog wop yid zambo
"""
"""Each also counts with its plural."""
_ENGLISH_PATTERNS = """
nigger.* nigga[hsz]* negro(?!ni).* faggot.* fagg(y|ier|iest) dyk(ey|ier|iest) gypp(ed|ers?|ing) jew(s|ed|ing)? retarded
pic[ck]?aninn(y|ies) sheen(y|ies) whities spiks? spazz(ed|ing) poofy poovery papistr(y|ies) lezzes colou?reds gypsters?
mongolisms?
"""
_ENGLISH_HARMLESS = "japes spices"
_OTHER_LANGUAGES = {
    "de": "nigger.* neger.* zigeuner.* kanake?n? schwuchteln? itzigs? polacken? schlitzaugen? spast(is?|en)? mulatt.*",
    "fr": "negres?(ses?)? negrillon.* negros? bougnoule?s? bicots? youpin.* chinetoques? pedes? gouines? tarlouzes?",
    "es": "negratas? sudacas? maricas? maricon(es|az.*)? bolleras? tortilleras? mongolic[oa]s? subnormal(es)?",
    "pl": "czarnuch.* murzyn.* żydek żydk.* żydłak.* ciapat.* pedzi[oau].* ciota cwel(a|e|em|i|u)? żółtek",
    "no": "neger.* negre(ne)? nigger.* svarting.* pakkis.* guling(en|er|ene)? sigøyner.* mongo(en|er)?",
}


def is_slur(word: str, alphabet: Alphabet) -> bool:
    """Return whether a word, in the letters of this alphabet, is a slur in its language."""
    return bool(_pattern("en" if alphabet.is_english else alphabet.language).fullmatch(word))


@functools.cache
def _pattern(language: str | None) -> re.Pattern[str]:
    if language == "en":
        slurs = f"({_any_of(_ENGLISH_NOUNS)})(e?s)?|{_any_of(_ENGLISH_PATTERNS)}"
        return re.compile(f"(?!({_any_of(_ENGLISH_HARMLESS)})$)({slurs})", re.IGNORECASE)
    return re.compile(_any_of(_OTHER_LANGUAGES.get(language or "", "(?!)")), re.IGNORECASE)


def _any_of(patterns: str) -> str:
    return "|".join(patterns.split())
