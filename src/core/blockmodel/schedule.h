// Every constant of the blockmodel, with its reason.
#ifndef HYPERCOMM_BLOCKMODEL_SCHEDULE_H
#define HYPERCOMM_BLOCKMODEL_SCHEDULE_H

#include <array>
#include <cstddef>

#include "core/support/types.h"

namespace hypercomm::blockmodel {

// The model. vignette("blockmodel") states these too.

// The largest size of each class. Common sizes have a class each; rarer ones share, so that every
// class has hyperedges enough.
constexpr std::array<Index, 11> kSizeBreaks{2, 3, 4, 5, 7, 10, 15, 25, 50, 150, 1000};
// Grades of weight, by rank. The heaviest hyperedges differ most, so their grades are the finest.
constexpr std::array<double, 6> kGradeBreaks{0.15, 0.4, 0.65, 0.85, 0.95, 0.99};
// A rarer grade could not pay for its parameters.
constexpr Index kLeastPerGrade = 10;
// Besides a product, a weight may be the sum of its nodes' values, or nearly their most or least.
constexpr std::array<double, 3> kStrengthPowers{1, 8, -8};
constexpr int kStrengthRounds = 10;
// Chance seldom gives a correlation of this many standard errors.
constexpr double kClearScore = 3;
// A weight is ranked among this many that its nodes predict to be like it. Differences below this
// share of the standard deviation may be errors of that prediction.
constexpr Index kRankedAmong = 48;
constexpr double kJitter = 0.2;
// Strata of degree are divided while one could hide this much log likelihood.
constexpr double kLeastDistortion = 2;
// Bands of degree, in standard deviations: fine enough for a regression, and reaching the hubs.
constexpr Index kBandsEachSide = 7;
constexpr Index kBands = 2 * kBandsEachSide + 1;
constexpr double kBandWidth = 0.4;
// The slopes' prior variances span a slight lean to a core against its periphery.
constexpr std::array<double, 3> kSlopeVariances{0.1, 1, 10};
// Newton steps from the discriminant's solution, which is already close.
constexpr int kRegressionSteps = 3;
// Dirichlet concentrations for each column, from sparse to nearly fixed, and the prior probability
// that a row equals its centre. A plain model then pays almost nothing for what it does not use.
constexpr std::array<double, 4> kConcentrations{0.4, 3, 20, 150};
constexpr double kHeldPrior = 0.5;
// The prior mean of a pin's chance to stray: most pins follow their type.
constexpr double kStrayPrior = 0.2;
// A smaller hyperedge has too few pins to show proportions of its own.
constexpr Index kSmallestFree = 6;
// The work of a type that keeps apart doubles with each pin, and grows with its list.
constexpr Index kLargestApart = 5;
constexpr Index kMostApart = 8;
// A free hyperedge's concentration runs from nearly pure to, at this many times its size, the
// background. The prior variance of its logarithm covers that range.
constexpr double kLeastConcentration = 0.05;
constexpr double kGreatestConcentration = 100;
constexpr double kConcentrationRange = 4;

// Overdispersion.

// A greater factor means that the model lacks structure, which more communities should supply.
constexpr double kGreatestDispersion = 4;
// A node counts half at about this degree. One with few pins chose its community by those very
// pins, and no hub should outweigh the rest.
constexpr double kTellingDegree = 30;
// A sample of this size gives the factor to a few per cent.
constexpr Index kDispersionPins = 100000;

// Inference.

// Messages have a number for every community if those are this few, and fit in this many floats.
// That is several times faster than keeping lists.
constexpr Index kMostDense = 64;
constexpr double kMostDenseCells = 1 << 25;
// The kinds of resting hyperedge that a sweep remembers. They fit in the fastest cache.
constexpr std::size_t kRememberedKinds = 2048;
// A node is seldom torn between more communities than this. A wide hyperedge speaks of many more.
constexpr Index kListed = 4;
constexpr Index kMostListed = 32;
// Parts of a lift, a belief and a type's posterior that are too small to change a message.
constexpr double kFaintLift = 0.003;
constexpr double kFaintMass = 0.003;
constexpr double kFaintPosterior = 1e-6;
constexpr double kNegligibleLog = 25;
constexpr float kNegligibleMass = 1e-11F;
// Floors and ceilings that keep every quotient finite, and every message within a float.
constexpr double kLeastVolume = 1e-3;
constexpr double kLeastStray = 1e-4;
constexpr double kLeastUnlisted = 1e-6;
constexpr double kLeastRatio = 1e-20;
constexpr double kGreatestRatio = 1e20;
constexpr double kLeastOthersShare = 0.1;
constexpr double kLeastCurvature = 0.5;
// Only the pins that follow their type crowd together, so less than the full field holds them back,
// and lets sizes change sooner. It leaves the fixed points as they are.
constexpr double kFieldStrength = 0.7;
// The field is renewed at least this many times a sweep for each pin of a typical node.
constexpr double kBatchesPerDegree = 2;
// Tasks large enough to be worth a thread, and few enough that their counts take little memory.
constexpr Index kNodesPerTask = 128;
constexpr Index kPinsPerTask = 30000;
constexpr Index kMostTasks = 16;
// A node rests if its doubt is below the tolerance's order, with or without any one hyperedge. It
// rests for longer if no other community has a chance.
constexpr double kRestingDoubt = 1e-3;
constexpr double kRestingMessage = 0.98;
constexpr int kShortRest = 2;
constexpr int kLongRest = 9;
// The free family goes if it is worth less than its parameters, in all or for each of its
// hyperedges: it then only mimics the others, at several times their work.
constexpr double kFreeCost = 5;
constexpr double kFreeShare = 0.1;
// A change of the evidence is too small to matter below the largest of: a constant, an amount for
// each node, and a share of the evidence. Labels settle long before the last of it is gained.
constexpr double kLeastTolerance = 0.2;
constexpr double kTolerancePerNode = 3e-4;
constexpr double kToleranceShare = 1e-4;  // times the fourth root of the number of pins
// Gains shrink by about a fifth a sweep, so what is left to gain is this many times the last.
constexpr double kSweepsOfHope = 4;
// Sweeps: to screen a fit, and to place new nodes.
constexpr int kScreeningSweeps = 5;
constexpr int kPlacingSweeps = 8;
// Estimates under held beliefs: one to find the new types' weights, one to drop the idle.
constexpr int kWarmingSteps = 2;

// Proposals. They only decide what the evidence is asked about.

// Modularity starts a little too fine, since merging is cheaper than splitting. It is run again if
// its own partition calls for a resolution this many times higher.
constexpr double kFirstResolution = 1.1;
constexpr double kResolutionGap = 4;
// Communities that would meet this often by chance are too large for modularity to have lumped.
constexpr double kResolvedMeetings = 100;
// A partition that calls for more than this lumps many communities, and so still understates the
// resolution. Below it, the full resolution would shatter the large communities.
constexpr double kLumpedResolution = 10;
// Modularity reads every community of a hyperedge for each of its pins, so it
// sees a giant hyperedge as pieces. They are too large to pass for communities themselves.
constexpr Index kPieceSize = 32;
// Pairs understate what a wider hyperedge says, so it gets a column of its own in the table.
constexpr Index kWidestPaired = 25;
// Among few communities all pairs are priced, and among more each one's closest partners. Among
// very many, pricing would take longer than fitting, so the closest alone is taken.
constexpr Index kFewCommunities = 12;
constexpr Index kManyCommunities = 256;
constexpr Index kPartners = 3;
// A round of agglomeration merges one in this many, so that the prices stay fresh.
constexpr Index kMergedShare = 4;
// About what a community's parameters cost.
constexpr double kCommunityCost = 5;
// A merge's loss over its saving. A cut through noise that modularity chose reaches the first;
// below the second a merge is nearly sure to gain, and above the third nearly sure to lose.
constexpr double kPieceLoss = 0.7;
constexpr double kPlainLoss = 0.5;
constexpr double kHopelessLoss = 2;
// An eigenvalue well outside the bulk emerges in this many steps, which cost about one sweep. The
// vector then keeps its direction, which one in the bulk does not, and is left once it has settled.
constexpr int kPowerSteps = 20;
constexpr double kCoherent = 0.8;
constexpr double kSettled = 0.97;
// Inside a dense community, that no node meets itself makes large negative eigenvalues. Keeping
// this part of each message lets the positive ones win.
constexpr float kKeptWithin = 0.3F;
// The cells of this many cuts are about as many as can be told apart so near the limit of
// detection.
constexpr int kCrossedCuts = 4;
// The share of its labels' cost that a cut must repay to be tried. A spectral cut through noise
// stays below the first, and a small network, where trials are cheap, asks for less. The degrees
// give away most of the labels of a cut by degree.
constexpr double kNoiseCutShare = 0.6;
constexpr double kDegreeCutShare = 0.05;
// The part of a community's own hyperedges that its halves are first taken to share.
constexpr double kSharedAfterSplit = 0.5;
constexpr double kSharedIfAvoiding = 0.9;
// A type's members all meet at least this share as much too often as its first pair does.
constexpr double kCliqueShare = 1.0 / 3;
// A shared type needs communities that meet clearly more often than others do.
constexpr double kLeastLift = 1.3;
// Many weak communities show first in the small, pure pieces of this many times the resolution.
constexpr double kFineStart = 2.3;

// The result.

// An optimum's weight in the posterior falls by e for each such share of the evidence that it
// lacks, times the dispersion. That is about how much the evidence of one optimum varies between
// searches.
constexpr double kOptimumScale = 0.015;
// A community that was asked for is not real if it shrinks to one part in this many, or if its
// members' belief in it is less than this far from chance to certainty.
constexpr Index kDwindled = 8;
constexpr double kFaded = 0.15;
// The hierarchy has about one level for each such factor in the number of communities.
constexpr double kLevelStep = 1.5;

}  // namespace hypercomm::blockmodel

#endif
