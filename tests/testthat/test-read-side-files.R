test_that("names and labels in further files are data", {
  nodes <- function(...) quiet(read_text("1,2\n2,3,4", nodes = text_file(c(...))))$nodes
  for (names in list(c("#r", "% b", "NA", "d"), c("node", "\"Bud\" Lee", "Li, A", "1 b"))) {
    expect_identical(nodes(names), names)
  }
  expect_identical(nodes("Doe", "Roe", "Doe", "Doe.1"), c("Doe", "Roe", "Doe.2", "Doe.1"))
  expect_message(read_text("1,2,3", "a_he.txt", nodes = text_file(c("a", "b", "a"))), "\"a.1\"")
  expect_identical(nodes("name", letters[1:4]), letters[1:4])
  expect_identical(nodes("\"\",\"x\"", paste0(4:1, ",", letters[4:1])), letters[1:4])
  expect_cause(nodes("a", "", "c", "d", "e", "f"), "blank line 2", "ambiguous")
  labels <- function(...) quiet(read_text("1,2,3,4", labels = text_file(c(...))))$truth
  expect_identical(labels("NA", "EU", "#1", "%"), c("NA", "EU", "#1", "%"))
  expect_identical(labels("1", "NA", "2", "2"), c(1L, NA, 2L, 2L))
  expect_identical(labels("1 yr", "2 yr", "1 yr", "\"\""), c("1 yr", "2 yr", "1 yr", NA))
  expect_identical(labels("senator,party", "2,R", "1,D", "3,D", "4,"), c("D", "R", "D", NA))
  expect_identical(labels("\"x\"", "\"a\"", "NA", "\"a\"", "\"b\""), c("a", NA, "a", "b"))
  expect_identical(labels("2,R", "1,\"\"", "3,\"\"", "4,"), c(NA, "R", NA, NA))
  expect_identical(nodes("2,4-D", "1,3-x", "b", "c")[1:2], c("2,4-D", "1,3-x"))
  expect_cause(read_text("a,b,c", labels = text_file("who,party\na,D\nb,D\nc,R")), "header")
  expect_cause(labels("party", "D", "R", "D", "R"), "header", "ambiguous")
})

test_that("a column of a table gives the labels", {
  votes <- data.frame(party = c("D", "R", "D"), who = c("a", "b", "a"), bill = c("x", "x", "y"))
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(votes, file, row.names = FALSE)
  truth <- c(a = "D", b = "R")
  expect_identical(ground_truth(as_hypergraph(votes, labels = "party")), truth)
  expect_identical(ground_truth(quiet(read_hypergraph(file, "table", "party"))), truth)
  expect_identical(ground_truth(as_hypergraph(votes[-1], labels = votes[2:1, 2:1])), truth)
  both <- list(rows = "party", columns = c(y = "tax", x = "war"))
  for (build in list(as_bipartite_network, function(x, ...) quiet(read_bipartite(file, ...)))) {
    web <- build(votes, labels = both)
    expect_identical(ground_truth(web), list(rows = truth, columns = c(x = "war", y = "tax")))
  }
  expect_cause(as_hypergraph(votes, node = "bill", labels = "party"), "\"x\" has more")
  json <- '{"nodes": [{"node": "b", "attrs": {"party": "R"}}],
            "incidences": [{"edge": 1, "node": "a"}]}'
  expect_identical(ground_truth(read_text(json, labels = "party")), c(b = "R", a = NA))
})

test_that("numbered names find their nodes, whatever their order and their gaps", {
  read <- function(edges, names, ...) read_text(edges, "a_he.txt", nodes = text_file(names), ...)
  for (sep in c(" ", "\t", ",")) {
    h <- read("1,2,3\n2,3", paste(c(2, 1, 3), c("bob", "ann", "cy de la Tour"), sep = sep))
    expect_identical(h$nodes, c("ann", "bob", "cy de la Tour"))
  }
  labels <- text_file("7,y\n0,x\n30,x\n9,y")
  h <- read("0,7\n7,30", c("30 c", "0 a", "9 alone", "7 b"), labels = labels)
  expect_identical(spelling(h), c("ab", "bc"))
  expect_identical(ground_truth(h), c(a = "x", b = "y", alone = "y", c = "x"))
  expect_cause(read("1,2,3", c("1 a", "2 b", "4 d")), "Node \"3\"")
})

test_that("one name too many is a header only under a known heading", {
  nodes <- function(names) quiet(read_text("1,2,3,4\n1,2", nodes = names))$nodes
  people <- c("Ann", "Bob", "Cy", "Di")
  expect_identical(nodes(text_file(c("name", people))), people)
  path <- text_file(c("Senator", people, ""))
  expect_cause(nodes(path), "readLines\\(path\\)\\[-1\\]", "ambiguous")
  expect_identical(nodes(readLines(path)[-1]), people)
  expect_identical(nodes(readLines(path)), c("Senator", people))
  h <- quiet(read_text(
    "1,2\n2,3,4", weights = saved(utils::write.csv, c(2.5, 3)),
    labels = saved(utils::write.csv, data.frame(node = 4:1, party = c("D", "D", "R", "R")))
  ))
  expect_identical(h$weights, c(2.5, 3))
  expect_identical(h$truth, c("R", "R", "D", "D"))
})
