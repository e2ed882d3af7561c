#include "core/blockmodel/component_fit.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/blockmodel/model/dispersion.h"
#include "core/blockmodel/selection/candidates.h"
#include "core/blockmodel/selection/start.h"

namespace hypercomm::blockmodel {
namespace {

using Search = selection::Search<Candidates>;

// Where one climb ended.
struct Optimum {
  std::vector<Belief> beliefs;
  Index count;
  double evidence;
};

struct Run : Searched {
  std::vector<Optimum> optima;
};

// Pairs the communities of `other` with those of `best`, one to one, the largest overlaps first.
// One without a partner gets kNone.
Labels matched(const Optimum& other, const Fit& best) {
  std::map<std::pair<Index, Index>, Index> overlaps;
  for (Index node = 0; node < count_of(best.beliefs); ++node) {
    ++overlaps[{other.beliefs[node][0].community, best.beliefs[node][0].community}];
  }
  std::vector<std::pair<Index, std::pair<Index, Index>>> ranked;
  ranked.reserve(overlaps.size());
  for (const auto& [pair, count] : overlaps) ranked.emplace_back(-count, pair);
  std::sort(ranked.begin(), ranked.end());
  Labels names(other.count, kNone);
  std::vector<bool> taken(best.community_count());
  for (const auto& overlap : ranked) {
    const auto [from, to] = overlap.second;
    if (names[from] != kNone || taken[to]) continue;
    names[from] = to;
    taken[to] = true;
  }
  return names;
}

// Belief propagation sees one optimum only, so the posterior is a mean over those that were found.
// The labels stay those of the best.
void average_in(const std::vector<Optimum>& optima, const Data& data, Fit& best) {
  if (optima.size() < 2 || best.evidence <= 0) return;
  const double scale = kOptimumScale * data.dispersion.factor * best.evidence;
  std::vector<double> weights;
  std::vector<Labels> names;
  for (const Optimum& other : optima) {
    weights.push_back(std::exp((other.evidence - best.evidence) / scale));
    names.push_back(matched(other, best));
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (Index node = 0; node < count_of(best.beliefs); ++node) {
    if (data.fixed[node] != kNone) continue;
    Belief mean;
    for (Index at = 0; at < count_of(optima); ++at) {
      for (const auto [community, value] : optima[at].beliefs[node]) {
        if (community == kNone || names[at][community] == kNone) continue;
        add_to_belief(mean, names[at][community], value * weights[at] / total);
      }
    }
    put_first(mean, best.beliefs[node][0].community);
    best.beliefs[node] = mean;
  }
}

// Keeps the best of the restarts. The first gets the `pieces`, and goes on from a `free` fit.
Searched best_run(const Data& data, const Plan& plan, const Labels& pieces, const Fit& free,
                  Index count, Executor& executor) {
  const Strata strata(data);
  std::vector<Run> runs(plan.restarts.count);
  executor.for_each(count_of(runs), [&](Index number, int) {
    Random random(number == 0 ? plan.stream : plan.restarts.seed, number + 1);
    Candidates candidates(data, strata, {number == 0 ? pieces : Labels(), count, plan.without},
                          executor);
    Search search(candidates, Random(random.next()));
    Run& run = runs[number];
    search.on_optimum = [&](const Fit& fit) {
      run.optima.push_back({fit.beliefs, fit.community_count(), fit.evidence});
    };
    if (!plan.start.empty()) {
      run.fit =
          search.climb(candidates.brought_to(candidates.from_labels(plan.start), count, random));
    } else {
      if (number == 0 && free.community_count() > 1) {
        search.climb(candidates.brought_to(free, count, random));
      }
      run.fit = search.run();
    }
    run.trail = search.trail();
  });
  Run& best = runs[0];
  for (Index number = 1; number < count_of(runs); ++number) {
    Run& run = runs[number];
    if (run.fit.evidence > best.fit.evidence) best.fit = std::move(run.fit);
    for (const auto& [size, evidence] : run.trail) selection::record(best.trail, size, evidence);
    best.optima.insert(best.optima.end(), run.optima.begin(), run.optima.end());
  }
  best.fit.serial = 0;
  if (count == 0) average_in(best.optima, data, best.fit);
  return std::move(best);
}

}  // namespace

Searched fit_component(Data& data, const Plan& plan, Executor& executor) {
  Random random(0);
  const Emphasis emphasis = first_emphasis(data, true);
  const Labels pieces = modular_start(data, emphasis, 1, random, executor);
  data.dispersion = measure_dispersion(data, pieces, executor);
  if (data.dispersion.factor > 1) {
    // Communities that modularity has lumped would pass for habits, so each is halved.
    const Cuts cuts = spectral_cuts(data, emphasis, pieces, Reach::kAcross, random, executor);
    Labels finer = pieces;
    for (Index node = 0; node < count_of(finer); ++node) {
      finer[node] = 2 * finer[node] + (cuts.scores[node] > 0 ? 1 : 0);
    }
    data.dispersion = measure_dispersion(data, finer, executor);
  }
  return best_run(data, plan, plan.stream == 0 ? pieces : Labels(), {}, 0, executor);
}

Searched fit_component(const Data& data, const Plan& plan, const Fit& free, Index count,
                       Executor& executor) {
  return best_run(data, plan, {}, free, count, executor);
}

}  // namespace hypercomm::blockmodel
