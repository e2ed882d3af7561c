test_that("lists, data frames and matrices give one hypergraph", {
  h <- spelled(c("abc", "cd"))
  members <- data.frame(who = c("a", "b", "c", "c", "d"), where = c(1, 1, 1, 2, 2))
  expect_identical(as_hypergraph(members), h)
  expect_identical(as_hypergraph(members[2:1], node = "who", hyperedge = 1), h)
  expect_identical(as_hypergraph(data.frame(edge = members$where, who = members$who)), h)
  expect_identical(as_hypergraph(table(members)), h)
  expect_identical(as_hypergraph(as_incidence(h)), h)
  expect_identical(as_hypergraph(dense(h) > 0), h)
  expect_identical(as_hypergraph(as.list(h)), h)
  expect_identical(as_hypergraph(as.data.frame(h)), h)
  expect_identical(as_hypergraph(list(factor(c("a", "b", "c")), c("c", "d"))), h)
  skip_if_not_installed("tibble")
  expect_identical(as_hypergraph(tibble::as_tibble(members)), h)
})

test_that("ids are text, and whole numbers are in numeric order", {
  expect_identical(as_hypergraph(list(c(1e5, 20), 3))$nodes, c("3", "20", "100000"))
  expect_identical(as_hypergraph(list(c("10", "9")))$nodes, c("9", "10"))
  expect_identical(as_hypergraph(list(c(1e12, 0, -1)))$nodes, c("-1", "0", "1000000000000"))
  expect_identical(
    as_hypergraph(list(c("007", "NA", "100000"), c(7, 1e5)))$nodes, c("007", "NA", "100000", "7")
  )
  levelled <- data.frame(node = factor("b", c("c", "b")), hyperedge = 1)
  expect_identical(as_hypergraph(levelled)$nodes, c("c", "b"))
})

test_that("whole-number ids are positions in nodes and labels", {
  h <- as_hypergraph(list(c(4, 2)), nodes = letters[1:5], labels = 5:1)
  expect_identical(spelling(h), "db")
  expect_identical(ground_truth(h), c(a = 5L, b = 4L, c = 3L, d = 2L, e = 1L))
  expect_named(ground_truth(as_hypergraph(list(c(3, 1)), labels = 1:4)), as.character(1:4))
  named <- spelled("ab", labels = c(z = 3, b = 2, a = 1))
  expect_identical(ground_truth(named), c(a = 1, b = 2, z = 3))
  expect_identical(spelling(as_hypergraph(list(c(30, 10)), nodes = c(10, 20, 30))), "3010")
  numbered <- as_hypergraph(list(2:3), labels = c("2" = "x", "3" = "x", "7" = "y"))
  expect_identical(spelling(numbered), "23")
  expect_null(ground_truth(spelled("ab")))
  expect_cause(as_hypergraph(list(c(1, 1e12)), labels = 1:2), "1000000000000")
  expect_cause(as_hypergraph(list(0:1), labels = 1:2), "counted from 1")
  expect_cause(spelled("ab", labels = 1:2), "Name the labels")
  expect_cause(spelled("ab", labels = c(a = 1)), "no entry for node \"b\"")
  expect_cause(spelled("ab", nodes = c("a", "b", "a")), "\"a\" is duplicated")
})

test_that("weights follow their hyperedges", {
  edges <- list(x = 1:2, y = 2:3)
  expect_identical(weights(as_hypergraph(edges, c(y = 0.5, x = 2))), c(x = 2, y = 0.5))
  members <- data.frame(n = c(1, 2, 2, 3), e = c(9, 5, 9, 5), w = c(2, 0.5, 2, 0.5))
  expect_identical(weights(as_hypergraph(members, "w")), c("5" = 0.5, "9" = 2))
  expect_identical(
    offered(as_hypergraph(members, node = "n")), list(list(weights = "w"), list(weights = 1))
  )
  expect_message(plain <- as_hypergraph(members, weights = 1), "Ignored the column")
  expect_identical(plain$weights, c(1, 1))
  expect_cause(as_hypergraph(members, hyperedge = c("e", "w")), "must name one")
  expect_cause(as_hypergraph(transform(members, w = 1:4), "w"), "more than one weight")
  for (bad in c(NA, -1, Inf)) expect_cause(as_hypergraph(edges, c(1, bad)), "weight 2", "weights")
  expect_cause(as_hypergraph(edges, 1:3), "3 weights for 2")
})

test_that("a repeated node counts once, or twice in a multiset, from every source", {
  sources <- list(
    list(c(1, 1, 2)), data.frame(node = c(1, 1, 2), hyperedge = 1), cbind(c(2, 1)),
    Matrix::Matrix(cbind(c(2, 1)), sparse = TRUE)
  )
  for (source in sources) {
    expect_message(h <- as_hypergraph(source), "multiset")
    expect_identical(h$pins, 1:2)
    expect_identical(as_hypergraph(source, multiset = TRUE)$pins, c(1L, 1L, 2L))
  }
  expect_cause(as_hypergraph(cbind(c(1.5, 1)), multiset = TRUE), "whole counts")
  expect_cause(as_hypergraph(cbind(c(1e10, 1)), multiset = TRUE), "limit", "limit")
})

test_that("bad objects and arguments are refused by name", {
  expect_cause(as_hypergraph(list(1:2, c(3, NA))), "hyperedge 2 is missing")
  expect_cause(as_hypergraph(list(1:2, NA)), "Hyperedge 2")
  expect_cause(as_hypergraph(list(1:2, list(3))), "Hyperedge 2")
  expect_cause(as_hypergraph(data.frame(a = c("x", ""), b = 1)), "row 2")
  expect_cause(as_hypergraph(1:3), "must be a list")
  expect_cause(as_hypergraph(list(1:2), colour = 1), "colour")
  expect_cause(as_hypergraph(list(1:2), node = 1), "data frame")
  expect_cause(as_hypergraph(data.frame(a = 1, b = 1), node = "{c}"), "\\{c\\}")
  expect_cause(as_bipartite_network(matrix("a")), "must hold numbers")
})

test_that("matrices, tables and links give one bipartite network", {
  counts <- rbind(p = c(W = 2, X = 0, Y = 0), q = c(1, 1, 0), r = 0)
  b <- as_bipartite_network(counts)
  expect_identical(dense(b), counts)
  links <- data.frame(
    plant = factor(c("q", "p", "p", "q"), c("p", "q", "r")),
    insect = factor(c("X", "W", "W", "W"), c("W", "X", "Y"))
  )
  expect_identical(as_bipartite_network(links), b)
  expect_identical(as_bipartite_network(table(links)), b)
  expect_identical(as_bipartite_network(as.data.frame(table(links)), weights = "Freq"), b)
  expect_identical(as_bipartite_network(as_incidence(b)), b)
  symmetric <- Matrix::Matrix(rbind(1:2, 2:1), sparse = TRUE)
  expect_equal(unname(dense(as_bipartite_network(symmetric))), rbind(1:2, 2:1))
  expect_equal(unname(dense(as_bipartite_network(Matrix::Diagonal(2)))), diag(2))
  expect_cause(as_bipartite_network(as.data.frame(counts)), "as.matrix", "ambiguous")
  expect_cause(as_bipartite_network(counts[c(1, 1), ]), "\"p\" is duplicated")
})

test_that("a missing or negative cell is named", {
  for (bad in c(NA, -1)) {
    cells <- rbind(p = c(W = 1, X = bad), q = 0:1)
    for (build in list(as_bipartite_network, as_hypergraph)) {
      expect_cause(build(cells), "row \"p\", column \"X\"")
      expect_cause(build(Matrix::Matrix(cells, sparse = TRUE)), "row \"p\", column \"X\"")
    }
  }
})

test_that("totals are dropped by their whole label", {
  cells <- cbind(rbind("Totalia sp." = c(W = 1), "Abundance\"" = NA), "Number of flowers" = 9)
  expect_message(b <- as_bipartite_network(cells), "Abundance")
  expect_identical(dense(b), cells[1, 1, drop = FALSE])
  expect_length(as_bipartite_network(cells[1, , drop = FALSE], totals = "keep")$columns, 2L)
})

test_that("the two kinds of network convert into each other", {
  h <- spelled(c("abc", "cd"), weights = c(2, 0.5), labels = c(a = 1, b = 1, c = 2, d = 2))
  b <- as_bipartite_network(h)
  expect_equal(unname(dense(b)), cbind(c(2, 2, 2, 0), c(0, 0, 0.5, 0.5)))
  expect_identical(ground_truth(b)$rows, ground_truth(h))
  expect_identical(as_hypergraph(b), h)
  expect_identical(as.list(b), list("1" = c("a", "b", "c"), "2" = c("c", "d")))
})

test_that("networks print and summarise", {
  h <- spelled(c("abc", "cd", "ef", "g"), weights = c(2, 1, 1, 1))
  expect_output(print(h), "weighted hypergraph with 7 nodes and 4 hyperedges of size 1 to 3")
  facts <- summary(h)
  expect_identical(facts[c("isolated", "components", "largest_component")], list(
    isolated = 1L, components = 3L, largest_component = 4L
  ))
  expect_identical(c(facts$sizes), c("1" = 1L, "2" = 2L, "3" = 1L))
  b <- as_bipartite_network(rbind(c(1, 1, 0), 0))
  expect_output(print(b), "2 rows, 3 columns and 2 links")
  expect_output(print(summary(b)), "Components +3")
  expect_output(print(summary(as_hypergraph(list()))), "Nodes +0")
  expect_output(print(as_hypergraph(list())), "0 nodes")
})

test_that("the zeros of a table in long form do not become links", {
  long <- as.data.frame(table(plant = c("a", "b", "b"), visitor = c("x", "y", "x")))
  file <- tempfile(fileext = ".csv")
  utils::write.csv(long, file, row.names = FALSE)
  expect_error(as_bipartite_network(long), "Freq", class = "hypercomm_error_ambiguous")
  expect_error(as_hypergraph(long), "Freq", class = "hypercomm_error_ambiguous")
  expect_error(read_bipartite(file, "table"), "Freq", class = "hypercomm_error_ambiguous")
  expect_length(as_bipartite_network(long, weights = "Freq")$pins, 3L)
  expect_length(quiet(as_bipartite_network(long[-1L, ], weights = 1))$pins, 3L)
})

test_that("a long list of hyperedges comes back whole", {
  edges <- rep(list(c("a", "b"), character(), c("b", "c", "d")), 17000L)
  expect_identical(as.list(as_hypergraph(edges)), edges)
})

test_that("a data frame that looks like something else is not read as links", {
  doubtful <- list(
    as.matrix = data.frame(plant = c("a", "b", "c"), bee = c(1, 0, 2), fly = c(0, 3, 1)),
    as.matrix = data.frame(bee = c(1, 0, 2), fly = c(0, 3, 1), plant = c("a", "b", "c")),
    as.matrix = data.frame(bee = c(1, 0, 2), fly = c(0, 3, 1), ant = c(2, 2, 0)),
    categorical = data.frame(fur = c(TRUE, TRUE, FALSE), eggs = c(FALSE, TRUE, TRUE)),
    categorical = as.data.frame(lapply(datasets::mtcars[c(2, 8:11)], factor)),
    hyperedge = data.frame(m1 = c("a", "b", "c"), m2 = c("b", "c", "d"), m3 = c("c", NA, "a"))
  )
  for (build in list(as_hypergraph, as_bipartite_network)) {
    for (at in seq_along(doubtful)) {
      expect_cause(build(doubtful[[at]]), names(doubtful)[[at]], "ambiguous")
    }
    expect_cause(build(list(meadow = diag(3))), "one by one")
    expect_cause(build(list(c(1, 0, 1), c(0, 1, 1))), "columns of a matrix", "ambiguous")
  }
  expect_cause(as_hypergraph(list(c(ant = 0, bee = 5), c(ant = 2, bee = 3))), "columns of a matrix")
  expect_cause(as_hypergraph(data.frame(from = 1:2, to = 2:3)), "each row is a hyperedge")
  pairs <- cbind(1:3, 2:4)
  expect_cause(as_hypergraph(pairs), "node ids", "ambiguous")
  expect_identical(spelling(as_hypergraph(asplit(pairs, 1))), c("12", "23", "34"))
})

test_that("a label makes a total only where the numbers agree", {
  words <- rbind(sum = c(a = 2, b = 0), mean = c(1, 1), var = c(1, 3))
  expect_message(expect_identical(dense(as_bipartite_network(words)), words), "Kept")
  expect_identical(quiet(as_bipartite_network(words[-2, ], totals = "drop"))$rows, "var")
  stale <- c(",W,X", "p,1,4", "q,2,0", "Total,2,1")
  expect_cause(read_web(stale), "totals = ", "ambiguous")
  expect_cause(read_web(replace(stale, 4, "Mean,1.5,2")), "totals = ", "ambiguous")
  expect_identical(quiet(read_web(stale, totals = "drop"))$rows, c("p", "q"))
})

test_that("no row of a matrix goes for its arithmetic alone, or for its label alone", {
  web <- rbind(rose = c(bee = 3, fly = 1, moth = 0), iris = c(1, 0, 4), ivy = 1:3)
  general <- rbind(web, generalist = colSums(web))
  expect_message(expect_identical(dense(as_bipartite_network(general)), general), "half")
  expect_identical(dense(quiet(read_bipartite(saved(utils::write.csv, general)))), general)
  words <- cbind(abundance = c(2, 0, 1), web)
  expect_message(expect_identical(dense(as_bipartite_network(words)), words), "totals")
  expect_identical(
    offered(read_bipartite(saved(utils::write.csv, words))),
    list(list(totals = "drop"), list(totals = "keep"))
  )
  margins <- stats::addmargins(web)
  expect_message(expect_identical(dense(as_bipartite_network(margins)), web), "Sum")
  expect_identical(dense(quiet(read_bipartite(saved(utils::write.csv, margins)))), web)
})

test_that("what the errors about R objects advise can be run", {
  advice <- function(x) {
    message <- conditionMessage(expect_error(as_hypergraph(x), class = "hypercomm_error"))
    calls <- grep("\\bx\\b", gsub("`", "", all_matches(message, "`[^`]+`")), value = TRUE)
    lapply(calls, function(call) quiet(eval(str2lang(call))))
  }
  inputs <- list(
    data.frame(plant = c("a", "b", "c"), bee = c(1, 0, 2), fly = c(0, 3, 1)),
    data.frame(bee = c(1, 0, 2), fly = c(0, 3, 1), ant = c(2, 2, 0)),
    data.frame(m1 = c("a", "b", "c"), m2 = c("b", "c", "d"), m3 = c("c", NA, "a")),
    cbind(1:3, 2:4), list(c(1, 0, 1), c(0, 1, 1))
  )
  for (x in inputs) {
    results <- advice(x)
    expect_gt(length(results), 0L)
    for (result in results) expect_s3_class(quiet(as_hypergraph(result)), "hypercomm_hypergraph")
  }
})
