#include "core/blockmodel/selection/candidates.h"

#include <algorithm>

#include "core/blockmodel/selection/start.h"
#include "core/data/anchors.h"

namespace hypercomm::blockmodel {

void Candidates::sweep(Fit& fit, Stop stop, bool held) {
  if (fit.serial == 0 || fit.serial != loaded_) propagation_.load(fit);
  fit.serial = ++loaded_;
  propagation_.improve(fit, stop, held);
  const double by_degree = strata_.explained(fit.beliefs, fit.counts, fit.concentrations);
  fit.evidence += std::exchange(fit.by_degree, by_degree) - by_degree;
}

// A community that is no node's likeliest is dropped. The evidence stands if it held next to
// nothing.
void Candidates::improve(Fit& fit, Stop stop) {
  if (brief_.count > 0) return sweep_whole(fit, stop);
  while (fit.community_count() > 1) {
    sweep(fit, stop);
    const std::vector<double> masses = fit.counts.prior.column_sums();
    Labels names;
    Index kept = 0;
    double dropped = 0;
    for (const Index size : fit.sizes()) {
      dropped += size > 0 ? 0 : masses[names.size()];
      names.push_back(size > 0 ? kept++ : kNone);
    }
    if (kept < fit.community_count()) fit = renamed(data_, fit, names);
    if (kept > 1 && dropped < tolerance(fit)) return;
    stop.sweeps = std::min(stop.sweeps, kScreeningSweeps);
  }
  fit = plain();
}

// Where one community is not allowed, any fit beats this one.
Fit Candidates::plain() {
  Fit fit = from_labels(Labels(data_.node_count()));
  fit.terms.resize(fit.beliefs.size());
  fit.converged = true;
  if (brief_.count > 0 || data_.anchor_count > 1) fit.evidence = -HUGE_VAL;
  return fit;
}

Fit Candidates::from_labels(const Labels& labels) {
  Labels placed = anchored(labels, data_.fixed);
  std::replace(placed.begin(), placed.end(), kNone, 0);
  Fit fit = fit_of(data_, placed, label_bound(placed));
  for (Index node = 0; node < data_.node_count(); ++node) {
    if (labels[node] == kNone && data_.fixed[node] == kNone) {
      fit.beliefs[node][0].value = static_cast<float>(kFaintMass);
    }
  }
  return fit;
}

// Pieces that differ no more than cuts through noise would are merged before any sweep.
Fit Candidates::from_pieces(const Labels& pieces, const Emphasis& emphasis) {
  const Labels labels = anchored(pieces, data_.fixed);
  const std::vector<Merge> merges =
      agglomerate(blocks_of(data_, emphasis, labels, executor_), data_.anchor_count,
                  std::max(brief_.count, kListed), kPieceLoss, executor_);
  return from_labels(spread(names_after(label_bound(labels), merges), labels));
}

std::optional<Fit> Candidates::start(int which, const Fit& best, Random& random) {
  if (((brief_.without >> which) & 1U) != 0) return {};
  // Weights and attributes may be noise, so only the first start heeds them.
  const Emphasis emphasis = first_emphasis(data_, which == kModular);
  const Index now = best.community_count();
  Fit fit;
  if (which == kSpectral) {
    if (now > 1 << kCrossedCuts) return {};
    fit = from_pieces(spectral_start(data_, emphasis, random, executor_), emphasis);
    if (fit.community_count() == 1) return {};
    fit = typed(std::move(fit));
  } else if (which == kMore || which == kFewer) {
    const Index count = which == kMore ? 2 * now : 3 * now / 4;
    const auto free = std::count(data_.fixed.begin(), data_.fixed.end(), kNone);
    if (now == 1 || count < std::max(data_.anchor_count, 2) || 2 * count > free) return {};
    fit = brought_to(best, count, random);
  } else {
    Labels pieces = std::exchange(brief_.pieces, {});
    if (pieces.empty() || which == kFiner) {
      pieces = modular_start(data_, emphasis, which == kFiner ? kFineStart : 1, random, executor_);
    }
    fit = from_pieces(pieces, emphasis);
  }
  return brought_to(std::move(fit), brief_.count, random);
}

}  // namespace hypercomm::blockmodel
