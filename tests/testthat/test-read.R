test_that("lines read the same however they were saved", {
  clean <- as_hypergraph(list(5, 1:3, 3:4, 3:4))
  saved <- c(
    "5\n1,2,3\n3,4\n3,4\n", "5\r\n1;2;3\r\n3;4\r\n3;4", "5\r1\t2\t3\r3\t4\r3\t4",
    "\ufeff5\n\n 1  2 3 \n3 4\n3 4\n\n", "5,,\n1, 2,\t3\n3,4,\n,,\n3,4,",
    "# a, b; c\n5\n1,2,3\n3,4\n3,4", "\"5\"\n\"1\",\"2\",3\n3,4\n3,4"
  )
  for (text in saved) expect_identical(quiet(read_text(text)), clean)
  text_ids <- read_text("007,7\nNA,C#,\"a, \"\"b\"\"\"")
  expect_identical(text_ids$nodes, c("007", "7", "NA", "C#", "a, \"b\""))
  expect_identical(read_text("Li, A\tNg, B\tc\nc\td")$nodes, c("Li, A", "Ng, B", "c", "d"))
  expect_identical(read_text("1000000000000,2,3\n2,3")$nodes, c("2", "3", "1000000000000"))
  expect_identical(read_text("Title\n5\n1,2,3\n3,4\n3,4", skip = 1), clean)
})

test_that("faults in lines name the file, the line and the cause", {
  expect_cause(read_text("1,2\n\n\"3,4"), "file.txt.*line 3, a quote is never closed", "file")
  expect_cause(read_text("1,2\n3;4", "a_he.txt"), "line 1.*one separator", "ambiguous")
  expect_cause(read_text("1,2,5\n3 4"), "line 2.*one id or several")
  expect_cause(read_text("Groups\n1,2,3\n3,4\n4,5"), "skip = 1", "ambiguous")
  expect_cause(read_text(""), "no hyperedge")
  expect_cause(read_hypergraph(tempfile()), "no such file")
  expect_cause(read_text("1,2,3", dec = ","), "dec")
  expect_cause(read_text("1,2,3", "a.txt", format = "xls"), "format")
})

test_that("what was skipped is reported once", {
  notes <- testthat::capture_messages(read_text("# note\n1,,2,2\n2,3", "a_he.txt"))
  expect_length(notes, 1L)
  expect_match(notes, "1 comment.*1 empty field.*1 repeat")
})

test_that("other encodings are read when named, and refused when not", {
  for (encoding in c("latin1", "UTF-16")) {
    bytes <- iconv("\u00e9,b,c\nb,c", "UTF-8", encoding, toRaw = TRUE)[[1]]
    expect_identical(read_text(bytes, encoding = encoding)$nodes, c("\u00e9", "b", "c"))
    expect_cause(read_text(bytes), "encoding", "encoding")
  }
})

test_that("a truncated gzip file is refused", {
  set.seed(1)
  file <- withr::local_tempfile(fileext = ".txt.gz")
  write_hypergraph(as_hypergraph(replicate(500, sample(99, 4), simplify = FALSE)), file)
  bytes <- readBin(file, raw(), 1e6)
  for (size in c(12, 500, length(bytes) - 3)) {
    expect_error(read_text(bytes[seq_len(size)]), class = "hypercomm_error_file")
  }
})

test_that("label files line up with nodes", {
  truth <- function(edges, labels) ground_truth(quiet(read_text(edges, labels = text_file(labels))))
  expect_identical(truth("3,1", "7\r\n8\r\n9\r\n9\r\n"), c("1" = 7L, "2" = 8L, "3" = 9L, "4" = 9L))
  expect_identical(truth("1,2", "label\nx, y\nNA"), c("1" = "x, y", "2" = "NA"))
  expect_identical(truth("a,b", "node;label\nb;2\na;1\nc;1"), c(a = 1L, b = 2L, c = 1L))
  expect_identical(truth("1,2", "x\ny\ny"), c("1" = "x", "2" = "y", "3" = "y"))
  expect_cause(truth("1,2", "party\n1\n2\n2"), "header", "ambiguous")
  expect_cause(truth("1,3", "1\n2"), "Node \"3\"")
})

test_that("two readings are never guessed between", {
  expect_cause(read_text("1,1\n1,2\n2,3", "pairs.csv"), "\"table\".*\"lines\"", "ambiguous")
  expect_cause(read_text("1,7,2\n2,8,5", "triples.csv"), "\"table\".*\"lines\"", "ambiguous")
  expect_cause(read_web("id,W,X\np,1,0\nq,2,1"), "\"table\".*\"matrix\"", "ambiguous")
  expect_message(read_text("1,1\n1,2\n2,3", multiset = TRUE), "table")
  expect_identical(read_text(sample_files[["h.json"]], "named.hgr")$weights, 2)
})

test_that("simplices take gaps and check their sizes", {
  sizes <- text_file(c(2, 1), "x-nverts.txt")
  writeLines(c("10", "3", "10"), sub("nverts", "simplices", sizes))
  expect_identical(read_hypergraph(sizes), as_hypergraph(list(c(10, 3), 10)))
  expect_identical(read_hypergraph(sub("-nverts.txt", "", sizes)), read_hypergraph(sizes))
  writeLines(c("2", "2"), sizes)
  expect_cause(read_hypergraph(sizes), "sum to 4")
})

test_that("hMETIS files give weights and are checked against their header", {
  expect_message(h <- read_text(sample_files[["c.hgr"]], "c.hgr"), "3 node weights")
  expect_identical(h, as_hypergraph(list(1:3, 2:3), c(2, 5)))
  expect_cause(read_text("2 3\n1 2", "a.hgr"), "declares 2 hyperedges")
  expect_cause(read_text("1 3\n\n1 4", "a.hgr"), "line 3, node 4")
  expect_cause(read_text("1 3 7\n1 2", "a.hgr"), "fmt")
})

test_that("KONECT headers decide what the third column means", {
  links <- c("1 1 4 99", "1 1 2 99", "2 3")
  konect <- function(kind, ...) read_web(c(paste("%", kind), links), "x", ...)
  expect_identical(quiet(konect("bip positive"))$weights, c(6, 1))
  expect_message(rated <- konect("bip weighted"), "rating")
  expect_identical(rated$weights, c(2, 1))
  expect_identical(quiet(konect("bip weighted", weights = "rating"))$weights, c(6, 1))
  for (kind in c("signed", "dynamic")) expect_cause(konect(paste("bip", kind)), kind)
  expect_cause(konect("sym unweighted"), "not two-mode")
  expect_identical(dim(dense(read_web("% bip unweighted\n% 1 4 5\n1 1", "x"))), c(4L, 5L))
  expect_identical(dim(dense(read_web("1 1 \n2 3 ", "out.x"))), 2:3)
  expect_cause(read_web("% bip unweighted\n% 2 4 5\n1 1", "x"), "truncated")
})

test_that("Matrix Market files agree with Matrix", {
  set.seed(1)
  cells <- abs(Matrix::rsparsematrix(5, 7, 0.4))
  file <- withr::local_tempfile()
  Matrix::writeMM(cells, file)
  expect_equal(read_bipartite(file), as_bipartite_network(cells))
  write_bipartite(as_bipartite_network(cells), file, "mtx")
  expect_equal(as.matrix(Matrix::readMM(file)), as.matrix(cells))
  lines <- sample_files[["e.mtx"]]
  expect_cause(read_web(lines[-4]), "expected 2 entries")
  expect_cause(read_web(replace(lines, 4, "3 3 1")), "row indices")
  expect_cause(read_web(replace(lines, 3, "1 1 1 2")), "number of items")
  expect_cause(read_web(c(lines, "1 2 1")), "more follow")
})

test_that("headers and nesting past the limits are refused", {
  expect_cause(read_text("1 2000000000\n1 2", "a.hgr"), "2,000,000,000", "limit")
  expect_cause(read_web("% bip unweighted\n% 1 2000000000 2\n1 1"), "limit", "limit")
  expect_cause(read_web("1 1000000000000", "out.x"), "limit", "limit")
  expect_cause(read_web(replace(sample_files[["e.mtx"]], 2, "2000000000 3 2")), "limit", "limit")
  expect_cause(read_text(strrep("[", 1e5), "deep.json"), "nesting", "limit")
})

test_that("damaged files give a network or a classed error", {
  set.seed(1)
  letters <- charToRaw("0123456789,;\t \n\r\"#%-.e{}[]:\\a")
  mutate <- function(bytes) {
    at <- sample(length(bytes), 3L)
    switch(sample(5L, 1L),
      bytes[seq_len(at[1] - 1L)],
      bytes[-at],
      replace(bytes, at, sample(letters, 3L)),
      replace(bytes, at[1], as.raw(sample(0:255, 1L))),
      append(bytes, sample(letters, sample(5L, 1L), replace = TRUE), at[1])
    )
  }
  rounds <- as.integer(Sys.getenv("HYPERCOMM_MUTATIONS", "12"))
  for (name in rep(names(sample_files), rounds)) {
    bytes <- mutate(charToRaw(paste(sample_files[[name]], collapse = "\n")))
    reader <- sample(list(read_text, read_web), 1L)[[1]]
    outcome <- tryCatch(summary(quiet(reader(bytes, name))), condition = identity)
    expect_true(
      inherits(outcome, c("hypercomm_overview", "hypercomm_error_file")),
      label = paste(name, deparse1(rawToChar(bytes[bytes != 0])), toString(outcome[1]))
    )
  }
})

test_that("the reference networks read with default arguments", {
  shapes <- list(
    "out.opsahl-southernwomen" = c(18, 14, 89), "out.moreno_crime_crime" = c(829, 551, 1476),
    "out.opsahl-collaboration" = c(16726, 22015, 58595), "memmott1999.csv" = c(25, 79, 299),
    "out.dbpedia-writer" = c(89356, 46213, 144340), "Safariland.csv" = c(9, 27, 39)
  )
  for (name in names(shapes)) {
    b <- quiet(read_bipartite(shared_file("data", "bipartite", name)))
    expect_equal(unname(lengths(b[c("rows", "columns", "pins")])), shapes[[name]])
  }
})

test_that("ragged lines of ids below a blank first cell are not taken for a matrix", {
  file <- tempfile(fileext = ".csv")
  writeLines(c(",2,3", "1,2", "4,5,6", "5,6"), file)
  expect_error(read_hypergraph(file), "lines", class = "hypercomm_error_ambiguous")
})

test_that("an accent is one letter however it is stored", {
  cafe <- c("caf\u00e9", "cafe\u0301")
  expect_identical(read_web(c("row,column", paste0(cafe, ",", c("x", "y"))))$rows, cafe[[1]])
  expect_identical(read_text(paste0(cafe[2:1], c(",a,b", ",a")))$nodes, c(cafe[[1]], "a", "b"))
  expect_cause(write_hypergraph(as_hypergraph(list(cafe)), tempfile()), "accent", "lossy")
})

test_that("long ids, signs and mutual arcs keep their meaning", {
  json <- '{"incidences": [{"edge": 0, "node": 18446744073709551614},
                           {"edge": 0, "node": 18446744073709551615}]}'
  expect_identical(read_text(json)$nodes, paste0("1844674407370955161", 4:5))
  signed <- replace(sample_files[["e.mtx"]], 3, "1 1 -1")
  expect_identical(quiet(read_text(signed))$pins, 1:2)
  expect_cause(read_web(signed), "negative", "weights")
  skip_if_not_installed("igraph")
  mutual <- igraph::make_bipartite_graph(c(FALSE, FALSE, TRUE), c(1, 3, 3, 1, 2, 3, 3, 2), TRUE)
  expect_identical(quiet(as_bipartite_network(mutual))$weights, c(1, 1))
})

test_that("an empty file is refused in every format", {
  for (format in c(list(NULL), setdiff(names(file_formats), "simplices"))) {
    for (text in c("", " \n\n")) expect_cause(read_web(text, format = format), "web.csv", "file")
  }
})
