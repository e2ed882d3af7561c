# For each file: its name, its lines, and arguments that the error must offer.
doubtful <- list(
  list("a.csv", c("rose,bee", "daisy,fly", "daisy,wasp"), list(header = FALSE)),
  list("a.csv", c("plant,visitor,count", "a,x,5", "a,y,2"), list(weights = "count")),
  list("a.csv", c("p,1,0,2", "q,0,3,2"), list(header = FALSE)),
  list("a.csv", c("plant,2019,2020,2021", "q,0,3,2"), list(header = TRUE)),
  list("a.csv", c("word,from,to", "d1,1,0", "d2,2,1"), list(format = "matrix")),
  list("a.csv", c("id,W,X", "p,1,0", "q,2,1"), list(format = "matrix")),
  list("a.csv", c("W,X,plant", "1,0,p", "2,1,q"), list(format = "matrix", row = "plant")),
  list("a.csv", c("n,u,v", "1,a,x", "2,b,y"), list(row = "u", column = "v", weights = "n")),
  list("a.csv", c("row,column", "a,x", "# second site, wet", "b,y"), list(comments = TRUE)),
  list("a.tsv", c("# Disease\tDrug", "flu\tD1", "pox\tD2"), list(comments = FALSE, header = TRUE)),
  list("a.tsv", c("row\tcolumn\tweight", "a\tx\t1,234"), list(dec = ",")),
  list("a.csv", c(",W,X", "p,1,4", "Mean,1,4"), list(totals = "drop"))
)
doubtful_lines <- list(
  list("a.txt", c("1 0 1 0", "1 1 0 0", "0 1 0 1"), list(format = "matrix")),
  list("a.txt", c("2 5", "1 2 3", "3 4"), list(format = "hmetis")),
  list("a.txt", c("ann\tchess", "bob\tchess", "bob\tchoir", "cy\tchoir"), list(format = "lines")),
  list("a.csv", c("person,club,weight", "ann,chess,1", "bob,chess,1"), list(format = "table")),
  list("a.csv", c("colour,size,shape", "red,big,round", "red,tiny,flat"), list(categorical = TRUE)),
  list("a.txt", c("Groups", "1,2,3", "3,4", "4,5"), list(skip = 1)),
  list("a.txt", c("groups", "", "a,b,c", "c,d"), list(skip = 1)),
  list("a.txt", c("#r,#python", "data,#r"), list(comments = FALSE)),
  list("a.txt", c("a|1 b|2 c", "c d"), list(sep = " ")),
  list("a.txt", c("from,to", "a,b", "b,c"), list(format = "lines", header = TRUE))
)

test_that("a file with two readings is refused, and every call that the error offers reads it", {
  readers <- rep(list(read_bipartite, read_hypergraph), lengths(list(doubtful, doubtful_lines)))
  Map(function(read, case) {
    file <- text_file(case[[2]], case[[1]])
    choices <- offered(read(file))
    expect_true(list(case[[3]]) %in% choices, label = case[[2]][[1]])
    for (choice in choices) expect_no_error(quiet(rlang::exec(read, file, !!!choice)))
  }, readers, c(doubtful, doubtful_lines))
})

test_that("spelling, capitals and order decide nothing", {
  rest <- c("cy,di,ed", "di,flo", "ed,flo,cy")
  for (first in c("Ann,Bob", "items", "first,second,third", "My groups")) {
    expect_length(as.list(read_text(c(first, rest))), 4L)
  }
})

test_that("a header may stand behind a comment mark", {
  numbers <- c("# source, target, weight, time, layer", "0,4,7,2001,1", "0,5,2,2002,1")
  expect_identical(quiet(read_web(numbers))$weights, c(7, 2))
  words <- c("# Disease\tDrug", "flu\tD1", "flu\tD2", "pox\tD3")
  expect_identical(read_web(words, "a.tsv")$rows, c("flu", "pox"))
  expect_identical(quiet(read_web("row,column\na,x\n# wet\n#b,y"))$rows, c("a", "#b"))
})

test_that("what is not read is named", {
  contacts <- c("20 7 9\n20 9 300\n60 7 300", "1 2 1082040961\n3 4 1082155839\n1 4 1082414391")
  for (text in contacts) expect_cause(read_text(text), "timed contacts", "ambiguous")
  expect_cause(read_text("<?xml?>\n<graphml>"), "GraphML", "file")
  expect_cause(read_web("graph [\n node [ id 1 ]\n]", "a.txt"), "GML", "file")
  expect_cause(read_web("DL nr = 2, nc = 2\ndata:\n1 0\n0 1", "a.txt"), "UCINET", "file")
  file <- withr::local_tempfile(fileext = ".rds")
  saveRDS(1, file)
  expect_cause(read_hypergraph(file), "R data", "file")
})

# Rows of text as a file, in a form drawn from those that people and programs save.
ordinary_file <- function(rows, env = parent.frame()) {
  flip <- function() stats::runif(1) < 0.3
  sep <- sample(c(",", ";", "\t", "|"), 1L)
  if (sep == ";") rows[] <- sub("^(\\d+)\\.5$", "\\1,5", rows)
  quoted <- flip() & !is_number_text(rows) | grepl("[,;|\"]", rows) & !is_number_text(rows)
  rows[quoted] <- paste0("\"", gsub("\"", "\"\"", rows[quoted]), "\"")
  lines <- apply(rows, 1L, paste, collapse = sep)
  if (flip()) lines <- paste0(lines, sep)
  if (flip()) lines <- append(lines, sample(c("", strrep(sep, 2L)), 1L), sample(length(lines), 1L))
  if (flip()) lines <- c(sample(c("Survey of June", "# Our survey"), 1L), lines)
  text <- paste0(if (flip()) "\ufeff", paste(lines, collapse = if (flip()) "\r\n" else "\n"))
  text_file(text, sample(c("a.csv", "a.txt"), 1L), env)
}
draw_labels <- function(count) {
  pools <- list(
    c("rose", "Bee", "fly", "Apis mellifera", "Li, A", "#tag", "NA", "say \"hi\"", "\u00e9t\u00e9"),
    c("abundance", "sum", "mean", "plant", "host", "count", "x", "generalist"), paste0("sp", 1:9),
    as.character(c(1:6, 2020:2023))
  )
  sample(sample(pools, 1L, prob = c(3, 1, 3, 1))[[1]], count)
}
draws <- as.integer(Sys.getenv("HYPERCOMM_ORDINARY_FILES", "150"))

# Was the file read? If so, it gave back all that `values` holds.
gives_back <- function(file, values, ...) {
  web <- tryCatch(quiet(read_bipartite(file, ...)), hypercomm_error = function(error) NULL)
  if (!is.null(web)) {
    testthat::expect_equal(sort(web$weights), sort(values[values != 0]), info = readChar(file, 1e4))
  }
  !is.null(web)
}

test_that("any matrix in any ordinary form comes back whole, or is refused", {
  set.seed(1)
  read <- replicate(draws, {
    shape <- sample(3:7, 2L, replace = TRUE)
    cells <- array(sample(c(0, 0, 1, 1, 2, 7, 2.5), prod(shape), replace = TRUE), shape)
    if (stats::runif(1) < 0.2) cells[1, ] <- colSums(cells[-1, ])
    rows <- array(as.character(cells), shape)
    if (stats::runif(1) < 0.3) rows[cells == 0] <- ""
    named <- stats::runif(2) < 0.8
    # A row that is labelled "sum" and adds up the others is a total.
    if (named[1]) rows <- cbind(sub("^sum$", "sum1", draw_labels(shape[1])), rows)
    corner <- if (named[1]) sample(c("", "plant"), 1L)
    if (named[2]) rows <- rbind(c(corner, draw_labels(shape[2])), rows)
    # Numbers as names need a corner, or else they are cells like any other.
    numbers <- c(named[1] & is_number_text(rows[2, 1]), named[2] & is_number_text(rows[1, 2]))
    if (any(numbers) && !all(named)) NA else gives_back(ordinary_file(rows), c(cells))
  })
  expect_gt(mean(read, na.rm = TRUE), 0.4)
})

test_that("any table in any ordinary form comes back whole, or is refused", {
  set.seed(2)
  headers <- list(NULL, c("plant", "visitor", "count"), c("row", "column", "weight"))
  read <- replicate(draws, {
    pairs <- as.matrix(expand.grid(draw_labels(4L), draw_labels(4L)))
    pairs <- pairs[sample(16L, sample(2:9, 1L)), ]
    weighted <- stats::runif(1) < 0.5
    values <- if (weighted) sample(c(1, 2, 7, 2.5), nrow(pairs), TRUE) else rep(1, nrow(pairs))
    header <- sample(headers, 1L)[[1]]
    rows <- rbind(header, cbind(pairs, values))[, seq_len(2L + weighted)]
    if (!is.null(header) && stats::runif(1) < 0.3) rows <- cbind(c("", seq_along(values)), rows)
    gives_back(ordinary_file(rows), values, format = if (stats::runif(1) < 0.3) "table")
  })
  expect_gt(mean(read), 0.2)
})
