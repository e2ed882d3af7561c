# Reading and writing: a hyperedge a line against readLines(), every format at two sizes, and
# against an earlier release where `HYPERCOMM_RELEASED` names its library.
# Each reading runs in a fresh process, and its memory is what it adds to that of R itself.
folder <- tempfile()
dir.create(folder)

#' Write a random hypergraph of 2 to 5 nodes a hyperedge, and time that
write_random <- function(file, format, edges, nodes, named = FALSE) {
  set.seed(1)
  sizes <- sample(2:5, edges, replace = TRUE)
  h <- as_hypergraph(list(1), nodes = if (named) paste0("node", seq_len(nodes)) else seq_len(nodes))
  h$offsets <- c(0L, cumsum(sizes))
  h$pins <- sample.int(nodes, sum(sizes), replace = TRUE)
  h$weights <- rep(1, edges)
  h <- suppressMessages(as_hypergraph(h))
  system.time(write_hypergraph(h, file, format, drop = "isolated"))[["elapsed"]]
}

#' Time one reading, and note the memory in use before it
read_once <- function(file, format) {
  if (identical(format, "mtx")) loadNamespace("Matrix")
  loadNamespace("data.table")
  status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
  before <- as.numeric(gsub("\\D", "", grep("^VmRSS", status, value = TRUE)))[1] / 1024
  time <- system.time(if (is.null(format)) readLines(file) else read_hypergraph(file, format))
  c(seconds = time[["elapsed"]], processor = sum(time[1:2]), before = before)
}

large <- lapply(c(FALSE, TRUE), function(named) {
  case <- paste("4,000,000 hyperedges as lines,", if (named) "character ids" else "integer ids")
  file <- file.path(folder, "large")
  written <- in_fresh_process(write_random, file, "lines", 4e6, 1e6, named)
  read <- in_fresh_process(read_once, file, "lines")
  unit <- in_fresh_process(read_once, file, NULL)
  rbind(
    figure(case, "seconds to write", written$value),
    figure(case, "seconds to read", read$value[["seconds"]]),
    figure(case, "reading, in readLines() units", read$value[[1]] / unit$value[[1]], at_most = 1),
    figure(case, "peak megabytes", max(written$megabytes, read$megabytes), at_most = 2048)
  )
})

# Hyperedges in the smaller file. A matrix keeps its 200 rows, so that its cells grow tenfold.
smaller <- c(
  lines = 2e5, simplices = 2e5, hmetis = 2e5, table = 5e4, konect = 5e4, mtx = 5e4, hif = 1e4,
  matrix = 2e3, pajek = 5e4
)
scaling <- Map(function(format, edges) {
  file <- file.path(folder, format)
  costs <- vapply(c(edges, 10 * edges), function(count) {
    write_random(file, format, count, if (format == "matrix") 200 else count / 4)
    read <- in_fresh_process(read_once, file, format)
    c(read$value[["processor"]], read$megabytes - read$value[["before"]])
  }, numeric(2))
  before <- if (!is.null(released_library())) {
    in_fresh_process(read_once, file, format, lib = released_library())$value[["processor"]]
  }
  case <- paste0("reading \"", format, "\", ten times the size")
  rbind(
    figure(case, "processor time ratio", costs[1, 2] / costs[1, 1], at_most = 15),
    figure(case, "memory ratio", costs[2, 2] / costs[2, 1], at_most = 11),
    if (!is.null(before)) figure(case, "time, in the release's", costs[1, 2] / before, at_most = 1)
  )
}, names(smaller), smaller)

unlink(folder, recursive = TRUE)
do.call(rbind, c(large, unname(scaling)))
