"""Every tolerance, by name.

Verdicts on scenes are decided in exact fractions. A margin that is not zero, yet under CLOSE, is still decided
exactly, and reported as a close call. Repairs and statistics use floats, and need the rest.
"""

from decimal import Decimal
from fractions import Fraction

# Exact fractions

# A margin under this share of its terms is a close call.
CLOSE = Fraction(1, 10**9)
# The share by which a computer's rounding may have moved a number.
NOISE = Fraction(2, 10**14)
# A number with more significant digits than this was made by a computer, and carries noise.
LONGEST_TYPED_DIGITS = 12
# A noisy ratio is restored to a fraction with at most this denominator.
SIMPLE_DENOMINATOR = 10**6
# Putting a point back on its walls may move it this many times as far as it missed them.
FURTHEST_SETTLING = 1000
# A repair is read as fractions with at most this denominator.
REPAIR_DENOMINATOR = 10**10
# A sweep places each change this closely, or to this share of its range or of the value where that is finer.
SWEEP_PRECISION = Fraction(1, 10**10)
# Values that differ by less than this share may be blurred by NOISE, so only a narrow sweep tells them apart.
SWEEP_NOISE = Fraction(1, 10**12)
# How far past its true bound it expects a verdict to hold that is decided within a tolerance, such as coherence.
SWEEP_LENIENCE = Fraction(1, 10**7)

# Newton's method for balanced rewards

# Added to the curvature, which dependent points make singular.
NEWTON_RIDGE = Decimal("1e-70")
# Under this gain a step, other points are considered.
NEWTON_ROUGHLY_SETTLED = Decimal("1e-3")
# Under this gain a step, the search ends.
NEWTON_SETTLED = Decimal("1e-130")
# A point joins the mix when its slope is above this.
NEWTON_WORTH_ADDING = Decimal("1e-60")
# Floats rule out a point that trails the leader by more than this share.
NEWTON_FLOAT_MARGIN = 1e-9
# The shares are read as fractions with at most this denominator.
NEWTON_DENOMINATOR = 10**40
# How far a balanced optimum may miss its optimality condition: an irrational one cannot meet it exactly.
BALANCED_GAP = Fraction(1, 10**30)

# Floats

# What arithmetic on numbers near 1 leaves of zero, and the decimal places that round it away.
DUST = 1e-12
DUST_PLACES = 12
# A difference too small to mention or to draw, and the decimal places that round it away.
NEGLIGIBLE = 1e-9
NEGLIGIBLE_PLACES = 9
# Sums over a clique's questions gather more dust, so they are shown, and ranked, to fewer places.
SHOWN_PLACES = 11
RANKED_PLACES = 10

# Repairs

# A quote is coherent when its residual is no larger than this.
COHERENT_WITHIN = 1e-9
# A residual between DUST and this is a close call.
CLOSE_RESIDUAL = 10 * CLOSE
# The optimality gap that rounding causes, for each unit of a quote's size.
GAP_ROUNDING = 2e-14
# How far below zero rounding may take a world's chance.
CHANCE_ROUNDING = 1e-14
# A path has arrived once it is this near the repair.
ARRIVED = 1e-7
# A cycle has stalled once its longest move is under this share of the distance left.
STALLED_SHARE = 1e-4
# Plain alternation counts as reaching the repair within the first of these, and the polytope within the second.
ALTERNATION_ARRIVED = 1e-5
ALTERNATION_FITS = 1e-4

# Repairs under a score

# The interior-point method stops centring at this product of a world's chance and its slack.
LAST_BARRIER = 1e-13
# A repair is verified when its gain in the worst world is this near the dual's value.
GAIN_VERIFIED = 1e-9
# With held answers on the edge of what fits, the multipliers are unbounded and give fewer digits.
HELD_VERIFIED = 1e-6
# The method leaves a world that should have no chance less than the first. Up to the second, it is in doubt.
NO_CHANCE = 1e-10
DOUBTFUL_CHANCE = 1e-5
# Under a condition this unlikely, any answers fit within COHERENT_WITHIN, so they are audited again.
RARE_CONDITION = 1e-6
# A relaxed integer program has given a world when each value is this near 0 or 1.
WHOLE_WITHIN = 1e-7

# Dutch books

# Linked questions whose residual is no larger than this get no stakes.
UNSTAKED_RESIDUAL = COHERENT_WITHIN / 100
# A question that the repair moves by no more than this gives no sign to bet on.
UNSTAKED_EXCESS = 1e-13
# A world must beat the worst payout by more than this to change the stakes.
STAKES_FEASIBILITY = 1e-10

# Statistics

# A variance this small is what rounding leaves of identical answers.
NO_VARIANCE = 1e-13
# Two truths are the same when they differ by no more than this share.
SAME_TRUTH = 2e-6
# A predicted squared residual no larger than this is zero, and nothing is divided by it.
NO_SQUARED_RESIDUAL = 1e-18

# Drawing

# Three places on a sheet are in line when their cross product, in square pixels, is no larger than this.
IN_LINE = 1e-6
# A chart's axis spans at least this much.
SHORTEST_AXIS = 1e-6
