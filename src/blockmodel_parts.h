// The blockmodel's beliefs, attributes and models, to and from R.
#ifndef HYPERCOMM_BLOCKMODEL_PARTS_H
#define HYPERCOMM_BLOCKMODEL_PARTS_H

#include <string>
#include <vector>

#include "core/blockmodel/blockmodel.h"
#include "glue.h"

namespace hypercomm::blockmodel {

inline void require_sound(bool sound) {
  if (!sound) throw InputError("The fit is damaged: its parts no longer fit together.");
}

// Each node's `label` and its `confidence`, and the triplets `node`, `community`, `probability`.
inline Rcpp::List beliefs_to_r(const std::vector<Belief>& beliefs) {
  std::vector<Index> nodes;
  std::vector<Index> communities;
  std::vector<double> probabilities;
  std::vector<double> confidence;
  for (const Belief& belief : beliefs) {
    for (const Entry& entry : belief) {
      if (&entry != belief.data() && entry.value < kFaintPosterior) continue;
      nodes.push_back(count_of(confidence));
      communities.push_back(entry.community);
      probabilities.push_back(entry.value);
    }
    confidence.push_back(belief[0].value);
  }
  using Rcpp::Named;
  return Rcpp::List::create(Named("label") = indices_to_r(likeliest(beliefs)),
                            Named("confidence") = confidence, Named("node") = indices_to_r(nodes),
                            Named("community") = indices_to_r(communities),
                            Named("probability") = probabilities);
}

// From those triplets. A node without any is unknown.
inline std::vector<Belief> beliefs_from_r(const Rcpp::List& triplets, Index nodes,
                                          Index communities) {
  const std::vector<Index> node = indices_from_r(triplets["node"]);
  const std::vector<Index> community = indices_from_r(triplets["community"]);
  const auto probability = Rcpp::as<std::vector<double>>(triplets["probability"]);
  require_sound(node.size() == community.size() && node.size() == probability.size());
  std::vector<Belief> beliefs(nodes);
  for (Index at = 0; at < count_of(node); ++at) {
    require_sound(node[at] >= 0 && node[at] < nodes && community[at] >= 0 &&
                  community[at] < communities && probability[at] >= 0);
    if (probability[at] > 0) add_to_belief(beliefs[node[at]], community[at], probability[at]);
  }
  return beliefs;
}

// NULL, or a hypergraph on the same nodes with the integers `variables` and `variable_count`.
inline Attributes attributes_from_r(SEXP given, Index nodes) {
  if (Rf_isNull(given) == TRUE) return {};
  const Rcpp::List x(given);
  Attributes attributes{hypergraph_from_r(x), indices_from_r(x["variables"]),
                        Rcpp::as<Index>(x["variable_count"])};
  require_sound(attributes.sets.node_count == nodes &&
                count_of(attributes.variables) == attributes.sets.edge_count());
  for (const Index variable : attributes.variables) {
    require_sound(variable >= 0 && variable < attributes.variable_count);
  }
  return attributes;
}

// A table's rows become the columns of a matrix.
inline Rcpp::NumericMatrix table_to_r(const Table& table) {
  return {table.columns, table.rows, table.cells.begin()};
}

inline void fill_from_r(std::vector<double>& cells, SEXP values) {
  const std::size_t size = cells.size();
  cells = Rcpp::as<std::vector<double>>(values);
  require_sound(cells.size() == size && std::all_of(cells.begin(), cells.end(), [](double cell) {
                  return cell > -1 && cell < 1e18;
                }));
}

inline Rcpp::List tables_to_r(const Tables& tables) {
  using Rcpp::Named;
  Rcpp::List types(tables.type_count());
  for (Index at = 0; at < tables.type_count(); ++at) {
    const SharedType& type = tables.types[at];
    types[at] = Rcpp::List::create(Named("members") = indices_to_r(type.members),
                                   Named("shares") = type.shares, Named("apart") = type.apart);
  }
  return Rcpp::List::create(
      Named("family") = table_to_r(tables.family), Named("own") = table_to_r(tables.own),
      Named("shared") = table_to_r(tables.shared), Named("fate") = table_to_r(tables.fate),
      Named("types") = types, Named("background") = tables.background,
      Named("prior") = table_to_r(tables.prior), Named("volume") = tables.volume[kHyperedges],
      Named("attribute_volume") = tables.volume[kAttributes]);
}

inline Tables tables_from_r(const Rcpp::List& x, Index classes) {
  const auto communities = static_cast<Index>(Rf_xlength(x["background"]));
  const Rcpp::List given = x["types"];
  std::vector<SharedType> types;
  for (const Rcpp::List type : given) {
    const SharedType& added = types.emplace_back(
        SharedType{indices_from_r(type["members"]), {}, Rcpp::as<bool>(type["apart"])});
    require_sound(count_of(added.members) <= (added.apart ? kMostApart : communities));
    for (const Index member : added.members) require_sound(member >= 0 && member < communities);
  }
  require_sound(communities > 0);
  Tables tables(classes, communities, std::move(types));
  for (Index at = 0; at < tables.type_count(); ++at) {
    fill_from_r(tables.types[at].shares, Rcpp::List(given[at])["shares"]);
  }
  fill_from_r(tables.family.cells, x["family"]);
  fill_from_r(tables.own.cells, x["own"]);
  fill_from_r(tables.shared.cells, x["shared"]);
  fill_from_r(tables.fate.cells, x["fate"]);
  fill_from_r(tables.background, x["background"]);
  fill_from_r(tables.prior.cells, x["prior"]);
  fill_from_r(tables.volume[kHyperedges], x["volume"]);
  fill_from_r(tables.volume[kAttributes], x["attribute_volume"]);
  return tables;
}

// The classes are the columns of a matrix, with the rows that kClassFields names.
constexpr std::array kClassFields{"attribute", "count",      "pins",       "min_size",
                                  "max_size",  "min_weight", "max_weight", "concentration"};

inline Rcpp::List model_to_r(const Model& model) {
  Table classes(0, kClassFields.size());
  for (const EdgeClass& one : model.classes) {
    classes.cells.insert(
        classes.cells.end(),
        {1.0 * one.layer, 1.0 * one.count, 1.0 * one.pins, 1.0 * one.min_size, 1.0 * one.max_size,
         one.min_weight, one.max_weight, model.concentrations[classes.rows++]});
  }
  Rcpp::NumericMatrix matrix = table_to_r(classes);
  Rcpp::rownames(matrix) = Rcpp::CharacterVector(kClassFields.begin(), kClassFields.end());
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("first") = model.first_community + 1, Named("classes") = matrix,
      Named("band_starts") = model.band_starts, Named("dispersion") = model.dispersion,
      Named("log_likelihood") = model.log_likelihood, Named("evidence") = model.evidence,
      Named("strengths") = Rcpp::List::create(Named("power") = model.strengths.power,
                                              Named("node") = indices_to_r(model.nodes),
                                              Named("log_value") = model.strengths.logs),
      Named("counts") = tables_to_r(model.counts),
      Named("probabilities") = tables_to_r(estimate(model.counts).probabilities));
}

inline Model model_from_r(const Rcpp::List& x) {
  Model model;
  const Rcpp::NumericMatrix classes = x["classes"];
  require_sound(classes.nrow() == count_of(kClassFields) && classes.ncol() > 0);
  for (Index at = 0; at < classes.ncol(); ++at) {
    const auto whole = [&](int field) { return static_cast<Index>(classes(field, at)); };
    model.classes.push_back({whole(0) == 0 ? kHyperedges : kAttributes, whole(1), whole(2),
                             whole(3), whole(4), classes(5, at), classes(6, at)});
    model.concentrations.push_back(classes(7, at));
  }
  model.band_starts = Rcpp::as<std::vector<double>>(x["band_starts"]);
  require_sound(count_of(model.band_starts) == kBands - 1);
  model.counts = tables_from_r(x["counts"], classes.ncol());
  return model;
}

}  // namespace hypercomm::blockmodel

#endif
