"""Abbreviations that keep their full stop. Those that are also words, such as "no", do not."""

# A name or an example follows these, so they never end a sentence.
LEADING = frozenset(
    """
    adm capt cf cmdr col cpl dr e.g eg fr gen gov hon i.e ie insp lt maj messrs mlle mme mr mrs ms
    mt p.p.s p.s pres prof pvt rev sen sgt supt viz vs
    """.split()
)

ABBREVIATIONS = LEADING | frozenset(
    """
    approx apr assn asst attn aug ave blvd bros cc ch chap co corp dec dept esp esq est etc ext
    feb fri ft govt ibid inc incl jan jr jul jun lb lbs ltd misc nov oct oz ph.d plc pp rd sep sept
    sq sr st tel thur thurs tue tues univ vol vols
    """.split()
)

# The same for other languages, in which "est", "vol" and "sen" are words. Model-written.
OTHER_LEADING = frozenset(
    """
    avv bzw cf cfr dhr dott dr dra ggf hr ing mevr mgr mlle mme mr mrs np nr pp prof sig sigg sr sra
    sres srta st tj tzn tzw ul vgl
    """.split()
)
OTHER_ABBREVIATIONS = OTHER_LEADING | frozenset("ecc enz etc godz itd itp tys ud uds usw".split())
