#' @method print hypercomm_fit
#' @export
print.hypercomm_fit <- function(x, ...) {
  sizes <- if (is_two_mode_blockmodel(x)) {
    paste0("Sizes of the groups of ", names(x$groups), ": ", c(
      list_first(tabulate(x$rows)), list_first(tabulate(x$columns))
    ))
  } else {
    paste("Sizes:", list_first(tabulate(x$membership)))
  }
  writeLines(c(
    paste("<fit>", fit_headline(x)),
    sprintf("Modularity: %.4g, %s", round(x$modularity, 12L), format(x$objective)),
    sizes, strwrap(fit_remarks(x), 80L)
  ))
  invisible(x)
}

#' The first ten of some numbers, as text
#'
#' @param numbers Integer.
#' @noRd
list_first <- function(numbers) {
  toString(c(utils::head(numbers, 10L), if (length(numbers) > 10L) "..."))
}

#' What was found, and by which method
#'
#' @param fit A fit.
#' @noRd
fit_headline <- function(fit) {
  found <- if (is_two_mode_blockmodel(fit)) {
    "{fit$groups[[1]]} group{?s} of {length(fit$rows)} row{?s} and {fit$groups[[2]]} group{?s} of
     {length(fit$columns)} column{?s}"
  } else if (inherits(fit, "hypercomm_bipartite_fit")) {
    "{fit$k} communit{?y/ies} of {length(fit$rows)} row{?s} and {length(fit$columns)} column{?s}"
  } else {
    "{fit$k} communit{?y/ies} of {length(fit$membership)} node{?s}"
  }
  paste0(cli::pluralize(gsub("\\s+", " ", found)), ", by ", method_text(fit))
}

#' The method that made a fit's labels, with the reason if another was asked for
#'
#' @param fit A fit.
#' @noRd
method_text <- function(fit) {
  instead <- isFALSE(fit[["supported"]]) && !grepl("blockmodel|mixed", fit$algorithm)
  paste0(fit$algorithm, if (instead) " (the blockmodel found no support)")
}

#' What a reader should know before using a blockmodel's communities; nothing for other fits
#'
#' @param fit A fit.
#' @param kinds Character or `NULL`, from `community_kinds()`.
#' @return Sentences, a paragraph in each string.
#' @noRd
fit_remarks <- function(fit, kinds = community_kinds(fit)) {
  c(
    describe_support(fit), describe_components(fit),
    if (isFALSE(fit[["converged"]]) && fit$algorithm %in% model_methods) {
      "Not converged: the estimates were still changing, so the confidence and evidence are rough."
    },
    describe_overlap(fit), describe_fragments(fit, kinds), describe_unusual(kinds),
    if (isTRUE(fit[["supported"]]) && has_crossed_groups(fit)) {
      "These groups are not modules: they do not pair off, one of rows with one of columns. See
       summary() for how strongly each pair of groups is linked."
    },
    if (NCOL(fit[["hierarchy"]]) > 1L) {
      paste0("Levels in $hierarchy: ", list_first(colnames(fit$hierarchy)), " communities.")
    }
  )
}

#' Say whether the data support a blockmodel fit
#'
#' @param fit A fit.
#' @noRd
describe_support <- function(fit) {
  if (isFALSE(fit[["supported"]]) && fit$k == 1L && fit$algorithm %in% model_methods) {
    return("This is the model without communities, against which evidence is measured.")
  }
  if (isFALSE(fit[["supported"]])) {
    return("Not supported: a model without communities explains the data at least as well. They may
            be too few to show communities, which does not mean that there are none.")
  }
  if (isTRUE(fit[["supported"]]) && !is.null(fit[["confidence"]])) {
    paste("Supported, with mean confidence", format(mean(fit$confidence, na.rm = TRUE), digits = 3))
  }
}

#' Say in which of several connected components the data support communities
#'
#' @param fit A fit.
#' @noRd
describe_components <- function(fit) {
  table <- fit[["parameters"]][["components"]]
  communities <- fit[["parameters"]][["communities"]]
  table <- table[!table$component %in% communities$component[communities$fragment], ]
  if (NROW(table) < 2L) {
    return(NULL)
  }
  kind <- ifelse(table$supported, 1L, ifelse(table$communities > 1L, 2L, 3L))
  verdicts <- c("supported communities inside", "a division that the data do not support",
                "no division, and one community each")
  parts <- vapply(split(table$nodes, kind), function(nodes) {
    cli::pluralize("{length(nodes)} (of size {list_first(nodes)}) {cli::qty(length(nodes))}",
                   "ha{?s/ve}")
  }, "")
  paste0("Of ", nrow(table), " separate components that are not fragments, ",
         paste(parts, verdicts[as.integer(names(parts))], collapse = "; "),
         ". See $parameters$components.")
}

#' Tell the fragments from the communities that the model found
#'
#' @inheritParams fit_remarks
#' @noRd
describe_fragments <- function(fit, kinds) {
  fragments <- which(kinds == "fragment")
  if (length(fragments) > 0L) {
    cli::pluralize(
      "Of the {fit$k} communities, {length(fragments)} {?is only a fragment/are only fragments}: ",
      "{?a small piece/small pieces} with no link to the rest, and with ",
      "{sum(fit$membership %in% fragments)} nodes in all. That leaves ",
      "{fit$k - length(fragments)} real communit{?y/ies}."
    )
  }
}

#' Name the groups that are not communities in the usual sense
#'
#' @inheritParams fit_remarks
#' @noRd
describe_unusual <- function(kinds) {
  sentences <- c(
    periphery = "{?is a periphery/are peripheries}, whose nodes lie in few hyperedges and meet a
                 core of busier nodes",
    avoiding = "{?has/have} nodes that avoid each other and meet those of other groups",
    sharing = "{?has/have} few hyperedges of {?its/their} own, and nodes that are alike in the
               other groups that they meet"
  )
  found <- unlist(lapply(intersect(names(sentences), kinds), function(kind) {
    cli::pluralize(
      "{cli::qty(sum(kinds %in% kind))}Group{?s} {list_first(which(kinds == kind))} ",
      "{cli::qty(sum(kinds %in% kind))}", sentences[[kind]], "."
    )
  }))
  if (length(found) > 0L) {
    paste(c("Not all groups are communities in the usual sense.", found), collapse = " ")
  }
}
