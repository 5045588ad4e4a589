"""The thresholds that were chosen by judgement or tuned on the benchmarks, with their reasons."""

# Copies and independent units.
PASSAGE = 12  # words in a row; fewer in common are a stock phrase
RELATED = 0.2  # of a text, shared with another by its author: neither may vouch for the other
LARGELY = 0.5  # of a text, found in another writer's: it is a copy, and says nothing of either
LONGEST_MESSAGE = 300  # characters; shorter texts of one day are turns of one conversation
FOLDS = 5  # each fit then sees four fifths of the material, and five fits stay quick

# Aligned passages. Tuned on PAN 2013's pairs and on students' answers, and checked for false
# alarms on blogs and on essays that share a subject. A matched content word weighs 1.
SEED_RUN = 3  # identical words
LONG_SEED_RUN = 8  # identical words, which count however many texts have them
MOST_PLACES = 20  # of a seed in the texts searched; it bounds the work where wording is everywhere
GRAMMATICAL_WEIGHT = 0.4
FRAGMENT_GAP, FRAGMENT_WEIGHT = 8, 2.5  # words between seeds; and more than one lone pair
PASSAGE_GAP = 36  # words between fragments: a sentence or two rewritten beyond recognition
PASSAGE_WEIGHT, WEIGHT_A_WORD = 9, 0.05  # the more thinly matches are spread, the more are needed
# Of a passage from a known or reference text, in runs this long. A writer of few words and set
# turns of phrase can be aligned with their own other texts, but not as closely as this.
CLOSE_SHARE, CLOSE_RUN = 1 / 3, 4
RAGGED_END = 8  # words

# Shared wording.
STOCK_UNITS = 2  # independent known or reference documents that have it, besides the pair itself
STOCK_TEXTS = 5  # or texts, since a long footer makes one unit of all the messages that have it
SUBSTANTIAL_WORDS = 100  # a paragraph, in a text of any length
SUBSTANTIAL_SHARE, SUBSTANTIAL_FEWEST = 0.1, 30  # or this share, if it is more than one sentence
SUBSTANTIAL_IDENTICAL = 15  # of those words; two accounts of one thing can align with fewer
USUAL_SHARE = 0.05  # of independent pairs: if more than these share as much, it is usual
FEWEST_INDEPENDENT_PAIRS = 10  # fewer cannot show what is usual

# Adjectives and adverbs.
FEWEST_FOR_SHARES = 30  # below this, a share's interval can be more than 35 points wide
FEWEST_TRIANGLE_SENTENCES = 20  # a fifth of the published samples; fewer have hardly an adverb

# Habits.
FEWEST_FOR_UNCOMMON = 5  # reference writers who meet a choice; fewer cannot speak for most people
CLEAR_LEAD = 3  # in habits shared less broken; among many candidates, one or two is easily chance

# Style measures.
FEWEST_FOR_RANGE = 4  # pieces; a like piece falls outside the range of three half the time
MOST_FOR_RANGE = 19  # a twentieth piece falls outside their range once in ten times
MOST_HELD_OUT = 0.6  # of a writer's words; more would shrink the amount compared for everyone

# Rare phrases. A smaller reference corpus lacks most everyday phrases.
RARITY_WORDS, RARITY_WRITERS = 20_000, 5
WELL_ABOVE_CHANCE = 0.01  # the chance that some candidate shares as many by accident

# The sign of disguised spelling, which one slip in a long text must not raise.
RESPELT_WORDS, RESPELT_RATE = 2, 5  # different words, and uses a thousand words
STANDARD_MARKS, STANDARD_SHARE = 2, 0.95  # capitals and apostrophes: texters keep far fewer

# Delta.
DELTA_FEWEST_WORDS = 20  # in a disputed text; with fewer, the absent words alone decide the order
DELTA_STEADY_WORDS = 1000  # with fewer, most of the word list occurs once or never

# The methods that compare two writers.
PAIR_SCREENING_WORDS = 300  # the commonest, whose rates choose the two; rarer ones add noise
PAIR_SMOOTHING = 1000  # words of the average writer added to each, so that no rate is 0
MARKER_BLOCK = 500  # words; a shorter block cannot show whether a word comes in bursts
ZETA_THRESHOLD = 0.1  # stylo's default: a smaller difference between two shares is noise

# A change within a text.
CHANGE_ONE_IN = 20  # stretches by one writer may show as strong a change: the usual 5% level
CHANGE_FEWEST_WRITERS = 3  # of those stretches, so that one person's evenness is not the standard
CHANGE_FEATURES = 300  # words and marks; chosen on joins of bloggers and three other corpora
CHANGE_MARGIN = 6  # fortieths on each side of a change; a shorter side differs by chance

# Single sentences.
FEWEST_SENTENCES = 30  # of a group, so that each of five folds can test about six
CLUSTER_FEWEST_SENTENCES = 10  # on average; fewer describe themselves and not a kind
CLUSTER_NOTABLE = 0.15  # the difference in the share of sentences with a word that is worth naming
# A word's feature runs from 0 to about 3. These put sentence length on a like footing with the
# several features that grow with it, and word length with one.
CLUSTER_LENGTH_WEIGHTS = (2, 1)

# Labelled attributes.
ATTRIBUTE_FEWEST_WRITERS = 10  # in a group, so that each of five folds holds out two
ATTRIBUTE_FEWEST_SAMPLES = 3  # that must have a word; a rarer one marks a writer, not a group
ATTRIBUTE_PENALTY = 3.0  # of the ridge regression, which has many more words than writers

# A candidate's own variation.
VARIATION_SHORTEST = 32  # words in a piece; with fewer, one odd sentence decides its place

# The edges of a text, which a ratio does not score.
SHORT_LINE = 4  # words; a first or last line this short is most often a greeting or a sign-off
DISTINCT_LINE = 3  # words, from which a line does not recur by chance
HABITUAL_EDGE = 0.25  # of a writer's texts, opening or closing with the same word or two

# The least material for a likelihood ratio.
SHORTEST_DISPUTED = 20  # words; below this no validation on the benchmarks beat silence
SHORT_DISPUTED = 200  # words, under which a ratio is seldom strong and the reader is told so
SHORTEST_KNOWN = 64  # words
FEWEST_UNITS = 3  # held-out texts of a candidate; two cannot show how they vary
UNTESTED_RIVALS = 0.1  # the share of a long list who may have fewer, as they move a mean little

# Genre and period.
MATCHING_SHARE = 1 / 3  # of the recorded wording; a little of the right kind must not vouch for all
YEARS_APART = {"known": 5, "reference": 10}  # one writer changes faster than a population

# Validation.
FEWEST_TO_MEASURE = 10  # writers or texts, for a rate or a rank among them to mean anything
FEWEST_FOR_SPREAD = 6  # other writers; the spread of fewer scores is too noisy to divide by
# A corpus bears a validation alone if it has so many of the writers who can supply the lengths, and
# this share of them. With 40, leaving out even one candidate showed in Cllr: 0.321 against 0.319.
CORPUS_WRITERS, CORPUS_SHARE = 45, 0.7
UNEQUAL_WEIGHTS = 30.0  # the fusion's penalty, in units; few units cannot tell scorers apart
STEEP_WEIGHTS = 0.1  # and on their sum, which keeps it finite where trials are parted perfectly
# What capitals, marks and odd spellings may add to the log10 ratio of the bare words. With the
# bare words neutral, they give weak support at most.
SURFACE_ALLOWANCE = 0.9
BARE_SUPPORT = 3  # and a ratio reaches 10 only where the bare words give this much themselves
# The most support for a candidate as unusual as the middle writer. Texts of another genre mostly
# lie in the outer quarter of a corpus, where this allows under 10.
TYPICAL_SUPPORT = 28
# Where this many other candidates are usual, the corpus is of their genre, and more is allowed.
CONFIRMING_CANDIDATES, CONFIRMED_SUPPORT = 4, 84
USUAL_ODDS = 1 / 3  # of another writer lying further out: the edge of that outer quarter
PEER_SUPPORT = 3  # for each writer with a text as unusual; few have one like a disguised text
HALF_WORTH_UNITS = 20  # held-out texts, with which a validation is worth half of an endless one
LEAST_BOUND = 1.4  # a ratio held closer to 1 shows only the bound, and nothing of the text
RIDGE = 0.4  # of the discriminant; 0.1 and 1.5 did worse on most benchmarks
# The language model's discriminant. A fixed ridge, or a fixed power of each unit's ratio of
# variances, suited either corpora of 40 writers or those of 130, and never both.
MODEL_RIDGE = 1 / 1_500  # for each piece of the background
WRITERS_A_POWER, SHARPEST = 32, 4

# The test for an author who is not on the list: the most texts by listed authors that it may
# reject. Between candidates a poor fit withholds ratios, so it is allowed fewer.
REJECTED_OF_POPULATION = 0.15
REJECTED_OF_CANDIDATES = 0.08
FAR_FROM_CANDIDATES = 0.03  # and by the coarse features alone

# Linking. The first three set a lead, and were chosen together on ten sets of seven genres.
LINK_LIKENESS = 0.65  # standard deviations above the mean pair, at which texts are joined
ONE_WRITERS_VARIETY = 0.075  # one writer's texts mostly show less, and several writers' more
VARIETY_WEIGHT = 0.3  # how far the first rises when the variety is twice the second
VARIETY_WORDS = 150  # shorter texts differ from their own halves too much to show variety fully
LINK_PRIOR = 0.5  # of the log odds; in full they suit one pair, but a mean of several is surer
FEWEST_TO_GROUP = 4  # writers as unusual as a pair; with fewer, its ratio can hardly leave 1

# Where Suitability warns that the evidence will be weaker.
LITTLE_KNOWN = 1_000  # words; accuracy on the benchmarks falls quickly below it
FEW_UNITS = 5  # fewer leave a fold empty
FEW_WRITERS = 30  # fewer hold a ratio to the lower part of "moderate"
UNEQUAL_AMOUNTS = 5  # times as much known text by one candidate as by another

# Features. The first four say what "consistently" and "rarely" mean.
FEATURE_FEWEST_UNITS = 3  # that have it; and they must be half of the writer's, or else:
FEATURE_MANY_UNITS, FEATURE_SHARE = 6, 0.1  # since most short messages have no room for a habit
FEATURE_RARELY = 0.25  # of the writer's rate; and of a population, the writers who come near it
FEATURE_FALSE_SHARE = 0.1  # of the features found, that chance may be expected to have supplied
FEATURE_UNTESTED_USES = 4  # as for a habit
# How much better one rate must fit a text than another. Habits come in bursts, so it takes more
# for the lack of a word to count than for its use, or for another form taken in its place.
FEATURE_USE_ODDS, FEATURE_LACK_ODDS = 3, 20

# A takeover. The measure and the two concentrations were chosen on the NUS SMS Corpus.
TAKEOVER_SHORTEST = 30  # words in a run; with fewer, hardly a choice arises
TAKEOVER_SHORTENED = 45  # words; runs are cut no shorter merely to have more of them
TAKEOVER_FEWEST_RUNS = 9  # with fewer, a writer's own run is the most unusual too often
TAKEOVER_MOST_RUNS = 39  # the latest; older ones say less of how the writer varies now
TAKEOVER_FIRST_RUNS = 3  # never held out, so that each later one has something to be compared with
TAKEOVER_WORD_WEIGHT = 0.5  # beside a listed choice, which depends less on what is being said
TAKEOVER_CONCENTRATIONS = 2, 100  # occasions, and words: how like the old a new hand is
TAKEOVER_LIKELY_PLACES = 4  # places within this of the best log likelihood are given as its range
TAKEOVER_SILENCE = 14  # days; a shorter gap before the disputed messages needs no remark
