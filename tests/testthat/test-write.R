sorted_edges <- function(x) lapply(as.list(x), sort)

test_that("any hypergraph survives any format, with further files", {
  set.seed(1)
  for (format in rep(names(file_formats), 3L)) {
    h <- random_hypergraph(sample(awkward_names, 12L), weighted = TRUE)
    paths <- file.path(withr::local_tempdir(), c("main", "labels.gz", "weights", "nodes"))
    write_hypergraph(h, paths[1], format, labels = paths[2], weights = paths[3], nodes = paths[4])
    back <- read_hypergraph(paths[1], format, paths[2], weights = paths[3], nodes = paths[4])
    expect_identical(sorted_edges(back), sorted_edges(h))
    expect_identical(back$weights, h$weights)
    expect_identical(ground_truth(back), ground_truth(h))
  }
})

test_that("names and weights survive in the file itself", {
  set.seed(2)
  files <- c("a.txt", "a.txt.gz", "a-nverts.txt", "a.csv", "a.tsv.gz", "a.json")
  for (name in rep(files, 4L)) {
    h <- random_hypergraph(awkward_names, weighted = !grepl("txt", name))
    paths <- file.path(withr::local_tempdir(), c(name, "labels"))
    write_hypergraph(h, paths[1], labels = paths[2])
    back <- quiet(read_hypergraph(paths[1], labels = paths[2]))
    expect_identical(as.list(back), as.list(h))
    expect_identical(back$weights, h$weights)
    expect_identical(ground_truth(back)[h$nodes], ground_truth(h))
  }
  file <- withr::local_tempfile(fileext = ".hgr")
  h <- as_hypergraph(list(c(3, 1), 2:4), c(2, 1e5), nodes = 1:6)
  write_hypergraph(h, file)
  expect_identical(readLines(file), c("2 6 1", "2 3 1", "100000 2 3 4"))
  expect_identical(read_hypergraph(file), h)
})

test_that("bipartite networks survive the formats made for them", {
  set.seed(3)
  for (name in rep(c("a.csv", "a.tsv.gz", "a.json", "a.txt", "out.a", "a.mtx"), 4L)) {
    cells <- matrix(stats::rbinom(42, 1, 0.5) * stats::rexp(42), 6)
    cells[1, ] <- cells[, 1] <- 1 / 3
    if (name != "a.txt") cells[6, ] <- cells[, 7] <- 0
    if (!name %in% c("out.a", "a.mtx")) {
      dimnames(cells) <- lapply(dim(cells), sample, x = awkward_names)
    }
    b <- as_bipartite_network(cells)
    file <- file.path(withr::local_tempdir(), name)
    write_bipartite(b, file)
    expect_identical(read_bipartite(file), b)
  }
})

test_that("nothing is lost silently", {
  file <- withr::local_tempfile()
  weighted <- spelled(c("ab", "bc"), 1:2)
  for (format in c("lines", "simplices", "matrix")) {
    expect_cause(write_hypergraph(weighted, file, format), "cannot hold the weights", "lossy")
  }
  expect_cause(write_hypergraph(weighted, file, "hmetis"), "cannot hold the names", "lossy")
  expect_cause(write_bipartite(as_bipartite_network(weighted), file, "konect"), "names", "lossy")
  expect_cause(write_hypergraph(as_hypergraph(list(c("a\nb", "c"))), file), "line break", "lossy")
  total <- as_bipartite_network(rbind(Total = 1), totals = "keep")
  expect_cause(write_bipartite(total, file, "matrix"), "Total", "lossy")
  expect_false(file.exists(file))
  expect_warning(write_hypergraph(as_hypergraph(list(1:2), nodes = 1:4), file), "2 isolated nodes")
  expect_warning(write_bipartite(as_bipartite_network(rbind(1:0)), file), "1 isolated column")
  expect_silent(write_hypergraph(weighted, file, drop = "weights"))
  expect_identical(readLines(file), c("a,b", "b,c"))
})

test_that("no cell of a spreadsheet starts like a formula", {
  names <- c("=1+1", "+x", "-x", "@x")
  b <- as_bipartite_network(matrix(1, 4, 4, dimnames = list(names, names)))
  file <- withr::local_tempfile()
  for (format in c("table", "matrix")) {
    write_bipartite(b, file, format)
    cells <- unlist(utils::read.csv(file, header = FALSE, colClasses = "character"))
    expect_true(all(paste0("'", names) %in% cells))
    expect_false(any(grepl("^[-=+@]", cells)))
  }
})

test_that("a failed write leaves the old file and nothing else", {
  file <- text_file("old")
  h <- as_hypergraph(list(1:2), labels = 1:2)
  expect_cause(write_hypergraph(h, file, labels = file.path(file, "x")), "folder does not exist")
  expect_cause(write_hypergraph(h, file, labels = file), "path of its own")
  unwritable <- list(raw(1), sum)
  expect_error(write_atomically(paste0(file, c("", "2")), unwritable), class = "hypercomm_error")
  expect_identical(readLines(file, warn = FALSE), "old")
  expect_identical(dir(dirname(file), all.files = TRUE, no.. = TRUE), "file.txt")
})

test_that("hMETIS does not silently lose the weights of links", {
  web <- as_bipartite_network(rbind(c(3, 1), c(0, 2)))
  file <- tempfile(fileext = ".hgr")
  expect_cause(write_bipartite(web, file), "weights", "lossy")
  write_bipartite(web, file, drop = "weights")
  expect_identical(weights(read_bipartite(file)), c(1, 1, 1))
})

test_that("no cell of any CSV file that is written starts like a formula", {
  names <- c("=1+1", "+x", "-x", "@x")
  h <- as_hypergraph(list(names[1:3], names[3:4]), labels = stats::setNames(rev(names), names))
  paths <- file.path(withr::local_tempdir(), c("main.csv", "labels.csv", "nodes.tsv"))
  for (format in c("lines", "table")) {
    for (sides in list(list(labels = paths[2]), list(labels = paths[2], nodes = paths[3]))) {
      rlang::exec(write_hypergraph, h, paths[1], format, !!!sides)
      text <- unlist(lapply(c(paths[1], sides), readLines))
      expect_false(any(grepl("(^|,)\"?[-=+@]", text)))
      expect_identical(quiet(rlang::exec(read_hypergraph, paths[1], !!!sides)), h)
    }
  }
})

test_that("what a refused write advises can be run", {
  weighted <- spelled(c("ab", "bc"), 1:2)
  file <- withr::local_tempfile(fileext = ".txt")
  choices <- offered(write_hypergraph(weighted, file))
  expect_length(choices, 2L)
  for (choice in choices) {
    rlang::exec(write_hypergraph, weighted, file, !!!choice)
    expect_identical(spelling(quiet(read_hypergraph(file))), c("ab", "bc"))
  }
})
