#' Read a hypergraph or a bipartite network from a file
#'
#' Both functions read every format in [hypercomm-formats]: text files, plain or gzipped, and Excel
#' workbooks. Most files need no argument but their path. Whatever is skipped or changed on the way,
#' such as a title or a row of totals, is reported in one message.
#'
#' @section Rules for reading:
#' 1. **The format** is the one that `format` gives, or else the file's signature, or else its name.
#'    Other delimited text is decided by the shape of its first 200 rows. Ragged rows are `"lines"`,
#'    names beside a body of numbers are a `"matrix"`, and headed columns of ids are a `"table"`.
#'    Rows of equal length are `"lines"` too, unless the file is named like a spreadsheet, or they
#'    look like counts or like columns that keep to their own ids. Where more than one reading fits,
#'    an error lists the arguments for each.
#' 2. **The separator** is the tab, semicolon, comma or bar that most lines hold, or else blanks.
#'    Decimal commas, quotes, a byte-order mark, empty rows and the row numbers of
#'    [utils::write.csv()] need no argument. Nor does a title, which is a lone cell at the top of a
#'    table or a matrix, or a row that is narrower than the header below it.
#' 3. **A matrix's empty corner** says how many rows and columns hold names. Several are joined, as
#'    genus and species are. Without such a corner, the leading columns of words are the row names.
#' 4. **Nothing is dropped on a guess.** A first row is the header if it has an empty corner, words
#'    above numbers, a heading that you named, or known headings: `node` and `hyperedge`, `row` and
#'    `column`, `source` and `target`, or `from` and `to`. It is data if it is all numbers.
#'    Otherwise you must give `header`. An unused column of numbers may hold weights, so you must
#'    give `weights`. A total goes only if its label and its arithmetic agree; see `totals`.
#' 5. **Spelling, capitals and alphabetical order decide nothing.**
#'
#' @section Files of labels and of names:
#' For a hypergraph, `labels` and `nodes` may be the paths of further files. Line `i` of such a file
#' belongs to node `i` of the main file. A file may instead have a node and its label, or a node's
#' number and its name, on each line, in any order.
#'
#' Every line of these files is data, even if it starts with `#` or says `NA`. A missing label is
#' written `""`, or `NA` where all other labels are numbers. The header `node`, `name`, `label` or
#' `weight` is skipped if the file has more lines than the nodes need. Where one line too many could
#' be another header or an isolated node, an error asks which it is. Nodes with the same name stay
#' apart: the second `Smith` becomes `Smith.1`, the third `Smith.2`, and a message says so.
#'
#' @param file Path of the file. For `"simplices"`, either of its two files, or what both names
#'   start with.
#' @param format One of `"lines"`, `"simplices"`, `"table"`, `"matrix"`, `"hif"`, `"hmetis"`,
#'   `"konect"`, `"mtx"` and `"pajek"`. By default the file's own declaration decides, then its
#'   name, and then its shape.
#' @param labels Known communities, as in [as_hypergraph()] or [as_bipartite_network()]. A string
#'   may name a column of a table or a matrix. For a hypergraph it may also name an attribute of the
#'   nodes in a HIF file, or be the path of a file of labels.
#' @param ... Must be empty.
#' @param weights For a `"table"`, the heading of the column of weights. By default a column headed
#'   `weight` is used, if there is one; `1` counts each row once. For `"konect"`, `"rating"` uses
#'   ratings as weights. For a hypergraph, also numbers as in [as_hypergraph()], or the path of a
#'   file with a hyperedge's weight on each line.
#' @param nodes Node names as in [as_hypergraph()], or the path of a file of names.
#' @param node,hyperedge,row,column Headings or positions of the two columns of a `"table"` that
#'   hold the ids. By default, the columns with known headings, or else the first two. With
#'   `format = "matrix"`, `node` or `row` names the columns that hold the row names, or is `FALSE`
#'   if there are none; other columns of words are then left out.
#' @param categorical Flag. Is the file a table of categories, with a header and a row for each
#'   node? It is then handed to [as_hypergraph()], with `counts`, `labels`, `nodes` and `weights`.
#'   Blank cells and `NA` are missing answers, and a first column without a heading names the nodes.
#' @param counts For a table of categories, the heading of the column that says how many
#'   respondents each row stands for, or those numbers.
#' @param relation Name or position of the relation or network to read from a Pajek file. It is
#'   needed only if the file holds several.
#' @param sheet Name or position of the sheet to read from a workbook. It is needed only if several
#'   sheets hold a table. Workbooks need the package readxl.
#' @param sep The character between fields; `" "` stands for any run of blanks. By default it is
#'   found from the file.
#' @param dec The decimal mark of a table or matrix, `"."` or `","`. It is needed only where numbers
#'   such as `1,234` leave it open.
#' @param header Flag. Does the first row hold headings? By default rule 4 decides for a table or a
#'   matrix, and `"lines"` have none.
#' @param skip Number of lines to pass over at the top. Titles above a table or a matrix are usually
#'   found without it.
#' @param comments Flag. Is a line that starts with `#` or a per cent sign a comment? By default it
#'   is in `"lines"`. In a table or a matrix it is if a blank follows the mark, so that `#rstats`
#'   can be a name there, but such a line that is as wide as the rows below may be their header.
#' @param encoding The file's encoding, as [iconv()] names it, if it is not UTF-8.
#' @inheritParams as_hypergraph
#' @inheritParams as_bipartite_network
#' @return A hypergraph, or a bipartite network.
#' @seealso [write_hypergraph()], [hypercomm-limits]
#' @inherit hypercomm-formats references
#' @examples
#' file <- tempfile(fileext = ".txt")
#' writeLines(c("1,2,3", "3,4", "4,5,6"), file)
#' read_hypergraph(file, labels = c(1, 1, 1, 2, 2, 2))
#'
#' web <- tempfile(fileext = ".csv")
#' writeLines(c("Visits in June", ";bee;fly;Total", "thistle;5;;5", "daisy;0,5;3;3,5"), web)
#' as_incidence(read_bipartite(web))
#' @export
read_hypergraph <- function(file, format = NULL, labels = NULL, ..., weights = NULL, nodes = NULL,
                            multiset = FALSE, categorical = FALSE, counts = NULL, node = NULL,
                            hyperedge = NULL, totals = NULL, sheet = NULL, relation = NULL,
                            sep = NULL, dec = NULL, header = NULL, skip = NULL, comments = NULL,
                            encoding = NULL) {
  check_supplied("file")
  check_no_dots(...)
  check_flag(multiset)
  if (!check_flag(categorical)) categorical <- NULL
  read_network(c(as.list(environment()), kind = "hypergraph"), hypergraph_from_text)
}

#' @rdname read_hypergraph
#' @export
read_bipartite <- function(file, format = NULL, ..., labels = NULL, weights = NULL, row = NULL,
                           column = NULL, totals = NULL, sheet = NULL, relation = NULL, sep = NULL,
                           dec = NULL, header = NULL, skip = NULL, comments = NULL,
                           encoding = NULL) {
  check_supplied("file")
  check_no_dots(...)
  read_network(c(as.list(environment()), kind = "bipartite"), bipartite_from_text)
}

#' Check a reader's arguments, and read the file
#'
#' @param options Named list of the reader's arguments, and the `kind` of network.
#' @param build Function from a result of `load_text()` to a network.
#' @noRd
read_network <- function(options, build) {
  check_path(options$file, "file")
  choices <- list(
    format = names(file_formats), totals = c("drop", "keep"), sep = c(separators, " ", ":"),
    dec = c(".", ","), encoding = c("windows-1252", Filter(is.character, options$encoding))
  )
  for (arg in names(Filter(Negate(is.null), options))) {
    if (arg %in% names(choices)) check_choice(options[[arg]], choices[[arg]], arg)
    if (arg %in% c("header", "comments")) check_flag(options[[arg]], arg)
    if (arg == "skip") check_count(options$skip, 0, size_limits[["bytes"]], arg)
  }
  sizes <- simplices_paths(options$file)[[1L]]
  if (!utils::file_test("-f", options$file) && file.exists(sizes)) options$file <- sizes
  read <- function(options) build(load_text(options))
  reading(options$file, tryCatch(read(options), hypercomm_error_ambiguous = function(error) {
    # Each choice costs a reading, so those of a large file are offered untried.
    if (length(error$choices) == 0L || file.size(options$file) > 3e5) stop(error)
    tried <- try_choices(error, options, read)
    failed <- vapply(tried, inherits, NA, "error")
    if (all(failed)) stop(c(tried, list(error))[[1L]])
    abort_choice("{error$cause}", tried[!failed])
  }))
}

#' Read a file with each choice that an error offers, and with those that each one leads to
#'
#' @param error An error. One from `abort_choice()` has choices.
#' @param read Function of `options`.
#' @inheritParams read_network
#' @return A list: the complete arguments of each reading, or else its error.
#' @noRd
try_choices <- function(error, options, read) {
  open <- Filter(function(choice) is.null(unlist(options[names(choice)])), error$choices)
  tried <- lapply(names(open), function(meaning) {
    chosen <- utils::modifyList(options, open[[meaning]])
    outcome <- tryCatch(suppressMessages(read(chosen)), hypercomm_error = identity)
    if (!inherits(outcome, "error")) return(open[meaning])
    further <- as.list(try_choices(outcome, chosen, read))
    names(further) <- paste0(meaning, ", and ", names(further), recycle0 = TRUE)
    complete <- function(more) if (inherits(more, "error")) more else c(open[[meaning]], more)
    c(lapply(further, complete), list(outcome))
  })
  do.call(c, tried)
}

#' Build each kind of network from a loaded file
#'
#' @param text A result of `load_text()`.
#' @name from-text
#' @noRd
hypergraph_from_text <- function(text) {
  if (isTRUE(text$categorical)) return(read_categories(text))
  draft <- read_content(text)
  text[attr(draft, "took")] <- list(NULL)
  if (is_bipartite_network(draft)) draft <- draft_from_counts(draft, text$multiset)
  # In a file, whole numbers are positions even where the nodes have numbers as names.
  draft$by_name <- FALSE
  if (is.null(draft$ids$numbers)) report_look_alikes(draft$ids$names)
  nodes <- read_nodes(text$nodes, text$encoding, draft$ids)
  labels <- read_labels(text$labels, text$encoding, draft$ids, nodes)
  if (!is.null(attr(nodes, "ids"))) draft$ids$numbers <- match(draft$ids$names, attr(nodes, "ids"))
  finish_hypergraph(draft, read_weights(text$weights, text$encoding), nodes, labels, text$multiset)
}
bipartite_from_text <- function(text) {
  web <- read_content(text)
  took <- attr(web, "took")
  attr(web, "took") <- NULL
  if (!"weights" %in% took) check_unused(text["weights"], "anything but a table or ratings")
  if (!is_bipartite_network(web)) {
    web <- bipartite_from_hypergraph(finish_hypergraph(web, multiset = TRUE))
  }
  web[c("rows", "columns")] <- lapply(web[c("rows", "columns")], as.character)
  for (names in web[c("rows", "columns")]) report_look_alikes(names)
  label_sides(web, text$labels, in_table = "labels" %in% took)
}

#' Read a file in its format
#'
#' @inheritParams from-text
#' @return A draft or a bipartite network. Its attribute `took` says which of the arguments
#'   `weights` and `labels` have been applied.
#' @noRd
read_content <- function(text) {
  format <- text$format %||% declared_format(text) %||% format_from_shape(text)
  optional <- c("counts", "relation", file_formats$table$uses)
  unused <- setdiff(optional, file_formats[[format]]$uses)
  check_unused(text[intersect(unused, names(text))], paste("the format", format))
  get(paste0("read_format_", format))(text)
}

#' Point out names that may be one name typed in two ways
#'
#' Such slips are made by hand, so the first ten thousand names are enough.
#'
#' @param names Character.
#' @noRd
report_look_alikes <- function(names) {
  names <- utils::head(names, 10000L)
  folded <- utf8::utf8_normalize(names, map_case = TRUE, map_compat = TRUE, map_quote = TRUE)
  folded <- gsub("^ +|[ .]+$", "", folded, perl = TRUE)
  alike <- names[folded %in% folded[anyDuplicated(folded)]]
  if (length(alike) > 0L) inform_user("Similar names are different nodes, as {.val {alike}} are.")
}
