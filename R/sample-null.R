#' Draw a random network that resembles yours but has no communities
#'
#' A null model makes random networks that share some features with yours. What it keeps decides
#' what a comparison with it can show: any feature of the data that it drops may pass for
#' communities. [test_modularity()] and [community_roles()] use the same null models.
#'
#' @section The default null model:
#' The default keeps everything in the data but the communities.
#'
#' * Each node keeps its **degree**, the number of its links or hyperedges, and each hyperedge keeps
#'   its **size**. In a binary network, that is all there is to keep.
#' * The **weights** are the observed ones, placed anew. Each node's total weight stays close to its
#'   own, and so does the **clumping**: how far the weights depart from what those totals predict.
#'   Field counts are nearly always clumped, because one insect visits many flowers in a row. No
#'   distribution is assumed, so counts, rates and continuous measurements are treated alike, and
#'   their unit makes no difference.
#' * **Repeats** of a hyperedge count as one hyperedge with their total weight, and they move
#'   together. Distinct hyperedges stay distinct, so a simple hypergraph stays simple. A node occurs
#'   twice in a hyperedge only if that happens somewhere in `x`.
#' * In a **table of categories**, each variable is shuffled among the nodes that have a value for
#'   it, independently of the other variables. Such a table comes from
#'   `as_hypergraph(x, categorical = TRUE)`. It is also recognised in a plain list of hyperedges,
#'   if the values of each variable stand together and cover most of the nodes.
#'
#' The more the totals and weights constrain a network, the less a draw can differ from it. A link
#' that holds most of the visits of both its species, for example, has nowhere else to go. Draws of
#' a small or dense web with unequal weights therefore keep part of any communities that it has,
#' which makes a test cautious.
#'
#' @section Other null models:
#' * `null = "patefield"` is for a bipartite network of whole counts. It keeps the row and column
#'   totals exactly, and pairs the individuals counted at random, as [stats::r2dtable()] does. It
#'   keeps neither the number of links nor the clumping, so field counts nearly always differ from
#'   it. A total above 1e15 is refused, and so is a table whose draws could fill over 5e7 cells and
#'   ten times as many as in `x`.
#' * `null = "degrees"` keeps each node's degree and each hyperedge's size (the configuration
#'   model). Weights stay with their hyperedges, or with their columns, so the totals of the nodes
#'   or rows change. Hyperedges may coincide, and a multiset hypergraph may repeat nodes.
#' * A **function** takes the network and returns a random one of the same kind, with the same
#'   number of nodes, or of rows and columns. The examples use those of vegan and bipartite.
#'
#' @section How the draws are made:
#' Patefield's tables and tables of categories are drawn exactly. The others come from a Markov
#' chain that starts at `x` and swaps the nodes of two links or hyperedges. Where the weights
#' differ, the default also swaps the weights of two links that their nodes' totals predict to be
#' about equally heavy. It accepts a swap by Metropolis's rule, under penalties on the change in
#' each node's total and in the overlap, which is the sum over links of the smaller of the weight
#' and its prediction. Hyperedges without weight or with one node take part in no swap.
#'
#' Large hypergraphs take two shortcuts, each for at most one hyperedge in a thousand.
#' Hyperedges that coincide by chance are parted after the chain, and a few light repeats among
#' equal weights move without the penalties.
#'
#' @param x A hypergraph or a bipartite network.
#' @param null `NULL` for the default null model, `"patefield"`, `"degrees"`, or a function from a
#'   network to a network.
#' @return A network of the same kind, without a ground truth.
#' @family generators
#' @examples
#' h <- sample_dchsbm(100, m = 500, k = 3, sizes = 2:3, p = 0.7)
#' hypergraph_modularity(h, ground_truth(h))
#' hypergraph_modularity(sample_null(h), ground_truth(h))
#'
#' @examplesIf rlang::is_installed(c("bipartite", "vegan"))
#' # The web of Memmott (1999) has 299 links. Patefield's null model gives it many more.
#' web <- as_bipartite_network(bipartite::memmott1999)
#' length(weights(sample_null(web)))
#' length(weights(sample_null(web, null = "patefield")))
#'
#' quasiswap <- function(x) {
#'   model <- vegan::nullmodel(as.matrix(as_incidence(x)), "quasiswap_count")
#'   as_bipartite_network(simulate(model)[, , 1])
#' }
#' sample_null(web, null = quasiswap)
#'
#' vazquez <- function(x) {
#'   as_bipartite_network(bipartite::vaznull(1, as.matrix(as_incidence(x)))[[1]])
#' }
#' sample_null(web, null = vazquez)
#' @export
sample_null <- function(x, null = NULL) {
  check_network(x)
  if (!all(is.finite(x$weights) & x$weights >= 0)) {
    abort_input("A null model needs weights that are finite and not negative.", "weights")
  }
  null_sampler(x, null)()
}

#' Prepare to draw from a null model
#'
#' @inheritParams sample_null
#' @return A function without arguments that returns a network.
#' @noRd
null_sampler <- function(x, null) {
  if (is.function(null)) {
    failed <- function(error) {
      abort_input(c(
        "{.arg null} failed: {conditionMessage(error)}",
        i = "It must take a network and return one, as the examples of {.fn sample_null} do."
      ), "null")
    }
    return(function() check_null_draw(withCallingHandlers(null(x), error = failed), x))
  }
  x["truth"] <- list(NULL)
  if (is.null(null)) {
    return(default_sampler(x))
  }
  if (!rlang::is_string(null, c("patefield", "degrees"))) {
    abort_input("{.arg null} must be NULL, {.val patefield}, {.val degrees} or a function, not
                 {describe_object(null)}.")
  }
  if (null == "patefield") patefield_sampler(x) else degree_sampler(x)
}

#' Name a null model, and say what a network that is more modular than its draws shows
#'
#' @inheritParams sample_null
#' @param label String. How the caller wrote `null`.
#' @return A list of the strings `name`, `keeps` and `meaning`.
#' @noRd
describe_null <- function(x, null, label) {
  words <- function(name, keeps, meaning) {
    list(name = name, keeps = keeps, meaning = paste("A small p-value means", meaning))
  }
  if (is.function(null)) {
    name <- if (grepl("^[[:alnum:]._:]+$", label)) label else "function"
    return(words(name, "what that function keeps", "communities, or anything else it drops."))
  }
  beyond <- function(kept) {
    paste0("a pattern that ", kept, " do not explain: communities, or ", if (is_hypergraph(x)) {
      "another dependence between the hyperedges."
    } else {
      "nestedness with some errors. The blockmodel tells the two apart."
    })
  }
  weighted <- has_unequal_weights(x)
  margins <- if (is_hypergraph(x)) "degrees and hyperedge sizes" else "the degrees of both sides"
  switch(null %||% "default",
    patefield = words(
      "patefield", "the row and column totals",
      "that the counts are not independent: clumping gives one, as communities do."
    ),
    degrees = words(
      "degrees", margins,
      if (weighted || is_hypergraph(x)) {
        "communities, or weights or repeats that the degrees do not explain."
      } else {
        beyond("the degrees")
      }
    ),
    default = words(
      "default",
      if (any(edge_variables(x) > 0L)) {
        "the frequencies of each variable's values"
      } else if (weighted) {
        paste0(sub(" and", ",", margins), ", totals and the clumping of weights")
      } else {
        margins
      },
      beyond("these")
    )
  )
}

#' Do the links or hyperedges differ in weight?
#'
#' @inheritParams sample_null
#' @noRd
has_unequal_weights <- function(x) any(x$weights != x$weights[1L])

#' Check what a user's null model returned, and give it the names of the nodes if it lost them
#'
#' @param draw Any object.
#' @inheritParams sample_null
#' @noRd
check_null_draw <- function(draw, x) {
  if (!inherits(draw, class(x))) {
    maker <- if (is_hypergraph(x)) "as_hypergraph()" else "as_bipartite_network()"
    abort_input(c(
      "{.arg null} must return a network of the same kind as {.arg x}, not
       {describe_object(draw)}.",
      i = paste0("End the function with {.code ", maker, "}.")
    ), "null")
  }
  for (side in if (is_hypergraph(x)) "nodes" else c("rows", "columns")) {
    if (length(draw[[side]]) != length(x[[side]])) {
      abort_input("{.arg null} returned a network with another number of {side}:
                   {length(draw[[side]])}, where {.arg x} has {length(x[[side]])}.", "null")
    }
    if (!setequal(draw[[side]], x[[side]])) draw[[side]] <- x[[side]]
  }
  if (length(draw$pins) == 0L && length(x$pins) > 0L) {
    abort_input("{.arg null} returned a network without any link or hyperedge.", "null")
  }
  draw["truth"] <- list(NULL)
  draw
}

#' Samplers of the null models that keep margins alone
#'
#' @inheritParams sample_null
#' @name margin-samplers
#' @noRd
degree_sampler <- function(x) {
  x$variables <- NULL
  function() {
    parts <- with_core(if (is_hypergraph(x)) {
      cpp_null_hypergraph(x, isTRUE(x$multiset), TRUE, draw_seed())
    } else {
      cpp_null_bipartite(x, FALSE, draw_seed())
    })
    replace(x, names(parts), parts)
  }
}

patefield_sampler <- function(x) {
  if (is_hypergraph(x) || any(x$weights != trunc(x$weights))) {
    abort_input("Patefield's null model needs a bipartite network of whole counts. The default
                 takes any network.", "null")
  }
  check_table_size(x)
  function() {
    parts <- with_core(cpp_null_bipartite(x, TRUE, draw_seed()))
    replace(x, names(parts), parts)
  }
}

#' Refuse a table of counts whose null draws would be too large
#'
#' @param x A bipartite network.
#' @noRd
check_table_size <- function(x) {
  total <- sum(x$weights)
  if (total > 1e15) {
    abort_input("The counts sum to {signif(total, 3)}; the limit is 1e15.", "limit")
  }
  limit <- max(5e7, 10 * length(x$pins))
  if (total <= limit) {
    return(invisible())
  }
  column_totals <- rowsum(x$weights, pin_edges(x))
  row_totals <- rowsum(x$weights, x$pins)
  cells <- min(
    sum(pmin(column_totals, length(row_totals))), sum(pmin(row_totals, length(column_totals)))
  )
  if (cells > limit) {
    abort_input(
      "A random table with these totals could fill {signif(cells, 3)} cells; the limit is {limit}.
       The default null model has no such limit.",
      "limit"
    )
  }
}
