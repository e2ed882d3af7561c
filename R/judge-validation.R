#' Check methods and numbers of communities on held-out data
#'
#' Divides the data into folds, fits each method without each fold in turn, and scores how well the
#' fit predicts that fold. Use it to choose a method or `k`, and to see whether communities predict
#' anything that simple counts do not.
#'
#' @section What is held out:
#' For a hypergraph, hyperedges are held out. The repeats of a hyperedge stay in one fold, and are
#' scored once. For a bipartite network, cells are held out, whether empty or not; of more than five
#' million, a random five million take turns. For a table of categories, single answers are.
#'
#' @section The baselines:
#' *Popularity* is the model without communities, in which only the nodes' degrees matter, or the
#' totals of a web's rows and columns, or the overall shares of a table's answers. Its `gain` is
#' zero.
#'
#' For a hypergraph, one member is also hidden in each held-out hyperedge, for up to 1,000 in a
#' fold. A *hit* is a hidden member that is among the `top` nodes offered. The fit offers those of
#' [predict(type = "completion")][predict.hypercomm_fit], and popularity those of highest degree.
#' *Co-occurrence* offers the nodes that have most often met the remaining members. It is hard to
#' beat where the same few nodes meet again and again.
#'
#' @section Choosing:
#' All methods get the same folds, so their differences are surer than the error bars of each
#' suggest. On real data the gain often goes on rising slowly with `k`, because more communities
#' describe more of the nodes' habits. The best `k` for prediction may then be more than you would
#' want to interpret.
#'
#' The fits run on your [future::plan()], with [progress][hypercomm-progress]. [set.seed()] decides
#' the result, whatever the plan.
#'
#' @inheritParams find_communities
#' @param methods Character. Methods of [find_communities()]. For a hypergraph, the partition of a
#'   method without a model is scored by the blockmodel that has those communities. Webs and tables
#'   take only `"blockmodel"`.
#' @param k Counts: the numbers of communities to try. `NULL` lets each method choose in each fold.
#'   For a web, a count holds for both sides, and a list can give pairs: `list(c(2, 3), c(3, 3))`.
#' @param folds Count, of at least two.
#' @param top Count. The number of nodes offered for a hidden member.
#' @param ... For `validate_communities()`, further arguments of [find_communities()]. Otherwise not
#'   used.
#' @param object A result of `validate_communities()`.
#' @return A data frame with a row for each `method`, `k` and `fold`:
#' * `chosen` says whether the method chose that `k` itself, which is 1 where it found no support.
#'   For a web, `k` counts the groups of rows, and `k_columns` those of columns.
#' * `gain` is the held-out log likelihood, less that without communities, for each held-out
#'   membership, cell or answer. A gain of 0.1 makes each about 10% likelier, and a negative one
#'   means that the communities mislead.
#' * For a hypergraph, `hits` is the share of hits, and `hits_popularity` and `hits_cooccurrence`
#'   are those of the baselines.
#'
#' `summary()` gives the means over the folds and their standard errors, best first and with rows
#' for the baselines. `autoplot()` draws them, with bars of one standard error each way.
#' @family ways to judge communities
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(n = 150, m = 900, k = 3, sizes = 2:4, p = 0.6)
#' scores <- validate_communities(h, k = 2:4, folds = 3)
#' summary(scores)
#' plot(scores)
#' @export
validate_communities <- function(x, methods = "blockmodel", k = NULL, folds = 5, ..., top = 10) {
  check_clusterable(x)
  methods <- compared_methods(x, methods %||% "blockmodel")
  if (!is.null(k)) {
    check_numbers(unlist(k), 1, node_count(x), whole = TRUE, arg = "k")
    k <- unique(lapply(k, as.integer))
  }
  score <- if (is_hypergraph(x) && !is_table(x)) {
    hyperedge_scorer(x, folds, check_count(top), list(...))
  } else {
    cell_scorer(x, folds, methods, list(...))
  }
  tasks <- expand.grid(
    fold = seq_len(folds), k = seq_len(max(length(k), 1L)), method = methods,
    stringsAsFactors = FALSE
  )
  rows <- run_tasks(nrow(tasks), function(at) {
    task <- tasks[at, ]
    scores <- score(task$fold, task$method, k[[task$k]])
    c(method = task$method, scores[1L], fold = task$fold, chosen = is.null(k), scores[-1L])
  })
  table <- data.table::setDF(data.table::rbindlist(rows))
  structure(table, class = c("hypercomm_validation", "data.frame"))
}

#' Deal items into folds of equal size
#'
#' @param count Count. The number of items.
#' @param folds Any object.
#' @noRd
draw_folds <- function(count, folds) {
  if (count < 2L) abort_input("The data are too few to hold any out.", "empty")
  rep_len(seq_len(check_count(folds, min = 2, max = count)), count)[sample.int(count)]
}

#' A function of a fold, a method and `k` that gives the fit's `k` and its scores
#'
#' @inheritParams validate_communities
#' @param settings List. Further arguments of `find_communities()`.
#' @noRd
hyperedge_scorer <- function(x, folds, top, settings) {
  force(settings)
  distinct <- distinct_hyperedges(x)
  fold_of <- draw_folds(edge_count(distinct$network), folds)
  quizzes <- lapply(seq_len(folds), function(fold) {
    hide_members(distinct$network, fold_of == fold, top)
  })
  function(fold, method, k) {
    train <- pick_edges(x, distinct$kept[fold_of[distinct$edge] != fold])
    test <- pick_edges(distinct$network, which(fold_of == fold))
    fit <- rlang::exec(find_communities, train, method, k = k, !!!settings)
    count <- k %||% if (isFALSE(fit[["supported"]])) 1L else fit$k
    if (!method %in% model_methods) {
      fit <- find_communities(train, "blockmodel", fixed = fit$membership[node_degrees(train) > 0])
    }
    whole <- fitted_model(fit, "validate_communities()")
    gains <- predict_hyperedges(whole, test)$log_rate - log_rate_by_degree(whole, test)
    quiz <- quizzes[[fold]]
    offers <- predict_completion(whole, quiz$rest, top)
    hits <- sum(offers$node == x$nodes[quiz$hidden][offers$hyperedge]) / length(quiz$hidden)
    c(list(k = count, gain = sum(gains) / length(test$pins), hits = hits), quiz$baselines)
  }
}

#' As `hyperedge_scorer()`, for the cells of a web or the answers of a table
#'
#' @inheritParams hyperedge_scorer
#' @noRd
cell_scorer <- function(x, folds, methods, settings) {
  if (!identical(methods, "blockmodel")) {
    abort_input("Only {.val blockmodel} can be validated on a web or a table of categories.")
  }
  held_out <- if (is_hypergraph(x)) held_out_table else held_out_web
  used <- setdiff(names(formals(held_out))[-2L], "k")
  check_method_arguments(methods, rlang::names2(settings), used)
  total <- if (is_hypergraph(x)) length(x$pins) else prod(lengths(x[c("rows", "columns")]))
  cells <- sample.int(total, min(total, 5e6))
  if (!is_hypergraph(x)) cells <- setdiff(cells, unobserved_cells(settings[["unobserved"]], x))
  cells <- split(cells, draw_folds(length(cells), folds))
  function(fold, method, k) {
    if (is_hypergraph(x) && !is.null(k)) check_count(k)
    found <- rlang::exec(held_out, x, cells[[fold]], k, !!!settings)
    counts <- lapply(found[startsWith(names(found), "k")], as.integer)
    c(counts, gain = (found[["with"]] - found[["without"]]) / length(cells[[fold]]))
  }
}

#' Hide one member each of some held-out hyperedges
#'
#' @param x A hypergraph of distinct hyperedges.
#' @param held Logical. Which of them are held out.
#' @inheritParams validate_communities
#' @return A list of the `hidden` nodes, the `rest` of their hyperedges, and the `baselines`' hits.
#' @noRd
hide_members <- function(x, held, top) {
  rest <- pick_edges(x, which(held)[sample.int(sum(held), min(sum(held), 1000L))])
  sizes <- edge_sizes(rest)
  at <- rest$offsets[-1L] - floor(stats::runif(length(sizes)) * sizes)
  hidden <- rest$pins[at]
  rest <- new_hypergraph(x$nodes, offsets_of(sizes - 1L), rest$pins[-at])
  incidence <- as_incidence(pick_edges(x, which(!held)))
  meetings <- Matrix::crossprod(incidence, as_incidence(rest))
  popularity <- proportions(unname(Matrix::rowSums(incidence)) + 1)
  hits <- function(score) {
    offers <- best_outsiders(rest, top, score)
    mean(mapply(function(node, offer) node %in% offer$node, hidden, offers))
  }
  list(hidden = hidden, rest = rest, baselines = list(
    hits_popularity = hits(function(edge) popularity),
    hits_cooccurrence = hits(function(edge) {
      as.vector(incidence %*% meetings[, edge, drop = FALSE]) + popularity
    })
  ))
}

#' @rdname validate_communities
#' @method summary hypercomm_validation
#' @export
summary.hypercomm_validation <- function(object, ...) {
  check_plotted(object, c("method", "k", "fold", "chosen", "gain"))
  sizes <- intersect(c("k", "k_columns"), names(object))
  describe <- function(method, rows, gain, hits) {
    scores <- Filter(Negate(is.null), list(gain = gain, hits = hits))
    means <- lapply(scores, function(score) c(mean(score), stats::sd(score) / sqrt(length(score))))
    names <- paste0(rep(names(scores), each = 2L), c("", "_se"))
    data.frame(method, lapply(rows[sizes], function(k) as.numeric(stats::median(k))),
               as.list(stats::setNames(unlist(means), names)))
  }
  asked <- lapply(object[sizes], `*`, !object$chosen)
  groups <- split(object, c(object["method"], asked), drop = TRUE)
  table <- do.call(rbind, lapply(groups, function(rows) {
    describe(rows$method[[1L]], rows, rows$gain, rows[["hits"]])
  }))
  once <- object[!duplicated(object$fold), ]
  table <- rbind(
    table[order(-table$gain), ],
    describe("popularity", once[0L, ], 0 * once$gain, once[["hits_popularity"]]),
    if (!is.null(once[["hits"]])) {
      describe("co-occurrence", once[0L, ], NA_real_, once$hits_cooccurrence)
    }
  )
  data.frame(table, row.names = NULL)
}

#' @rdname validate_communities
#' @export
autoplot.hypercomm_validation <- function(object, ...) {
  check_no_dots(...)
  means <- summary(object)
  if (any(means[["k_columns"]] != means$k, na.rm = TRUE)) {
    means$method[!is.na(means$k)] <- paste("k_columns =", stats::na.omit(means$k_columns))
  }
  titles <- c(gain = "Gain in held-out log likelihood", hits = "Share of hidden members found")
  long <- do.call(rbind, lapply(intersect(names(titles), names(means)), function(score) {
    data.frame(means[c("method", "k")], panel = titles[[score]], mean = means[[score]],
               error = means[[paste0(score, "_se")]])
  }))
  long <- long[!is.na(long$mean), ]
  fits <- long[!is.na(long$k), ]
  apart <- ggplot2::position_dodge(0.02 * log10(max(fits$k) / min(fits$k)) + 0.002)
  ggplot2::ggplot(fits, ggplot2::aes(.data$k, .data$mean, colour = .data$method)) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$mean, linetype = .data$method), long[is.na(long$k), ],
      colour = "grey40"
    ) +
    (if (anyDuplicated(fits[c("method", "panel")])) ggplot2::geom_line(position = apart)) +
    ggplot2::geom_pointrange(
      ggplot2::aes(ymin = .data$mean - .data$error, ymax = .data$mean + .data$error),
      position = apart, size = 0.3
    ) +
    ggplot2::scale_x_log10("Communities", breaks = unique(fits$k)) +
    ggplot2::scale_colour_manual("Method", values = method_colours(length(unique(fits$method)))) +
    ggplot2::scale_linetype_manual("Baseline", values = c(popularity = 3L, "co-occurrence" = 2L)) +
    ggplot2::facet_wrap("panel", scales = "free_y") +
    ggplot2::labs(y = NULL) +
    plain_theme()
}

#' @rdname validate_communities
#' @export
plot.hypercomm_validation <- function(x, ...) draw_autoplot(x, ...)
