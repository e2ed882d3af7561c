sparse_network <- function(seed = 1) seeded_dchsbm(seed, n = 450, m = 800, p = 0.6)

# The members of each set, named by attribute and value.
sets_by_value <- function(attributes, nodes) {
  sets <- attribute_sets(attributes, nodes)
  sets$edges <- paste0(sets$coding$names[sets$coding$column], "=", sets$coding$labels)
  as.list(sets)
}

test_that("planted attributes of each type help, and noise does little harm", {
  h <- sparse_network()
  z <- unname(ground_truth(h))
  n <- length(z)
  counts <- matrix(rpois(30 * n, ifelse(outer(z, rep(1:3, 10), "=="), 0.4, 0.1)), n)
  planted <- list(
    data.frame(a = factor(ifelse(runif(n) < 0.7, z, NA))),
    data.frame(a = letters[ifelse(runif(n) < 0.6, z, sample(z))]),
    data.frame(a = runif(n) < c(0.05, 0.95, 0.05)[z]),
    data.frame(a = rnorm(n, 2 * z)),
    data.frame(a = as.Date("2020-01-01") + round(rnorm(n, 200 * z, 100))),
    counts, matrix(rnorm(2 * n, z), n)
  )
  alone <- truth_ari(h, find_communities(h))
  for (attributes in planted) {
    expect_gt(truth_ari(h, find_communities(h, attributes = attributes)), alone + 0.03)
  }
  noise <- data.frame(a = rnorm(n), b = sample(letters, n, TRUE), c = runif(n) < 0.5, d = NA)
  expect_gt(truth_ari(h, find_communities(h, attributes = noise)), alone - 0.04)
})

test_that("nodes in no hyperedge are placed by their attributes", {
  h <- seeded_dchsbm(2, n = 150)
  z <- c(ground_truth(h), stats::setNames(rep(1:3, 10), paste0("alone", 1:30)))
  h <- as_hypergraph(as.list(h), labels = z)
  fit <- find_communities(h, attributes = data.frame(node = names(z), kind = letters[z]))
  expect_equal(truth_ari(h, fit), 1)
  expect_gt(min(fit$confidence[paste0("alone", 1:30)]), 0.8)
})

test_that("rows are matched by name wherever the names stand", {
  nodes <- c("c", "a", "b")
  wanted <- list("x=u" = c("c", "b"), "x=v" = "a")
  x <- c("v", "u", "u")
  abc <- c("a", "b", "c")
  expect_equal(sets_by_value(data.frame(x, row.names = abc), nodes), wanted)
  expect_equal(sets_by_value(data.frame(x, node = abc), nodes), wanted)
  expect_equal(sets_by_value(data.frame(product = factor(abc), x), nodes), wanted)
  expect_equal(sets_by_value(cbind(x = stats::setNames(x, abc)), nodes), wanted)
  expect_equal(sets_by_value(data.frame(x = c("u", "v", "u")), nodes), wanted)
  expect_equal(sets_by_value(data.frame(x)[c(3, 1, 2), , drop = FALSE], nodes), wanted)
  numbered <- list("x=u" = c("2", "3"), "x=v" = "1")
  expect_equal(sets_by_value(data.frame(x)[3:1, , drop = FALSE], c("1", "2", "3")), numbered)
  expect_equal(sets_by_value(data.frame(id = 3:1, x = rev(x)), c("1", "2", "3")), numbered)
})

test_that("numbers fall in classes that keep ties together and ignore the unit", {
  nodes <- as.character(1:64)
  sets <- function(x) unname(sets_by_value(data.frame(x), nodes))
  expect_equal(sets(1:64), unname(split(nodes, rep(1:4, each = 16))))
  expect_equal(sets(exp(1:64)), sets(1:64))
  expect_equal(lengths(sets(c(rep(0, 60), 1:4))), c(60, 4))
  expect_equal(lengths(sets(c(1:4, rep(9, 59), NaN))), c(4, 59))
})

test_that("dense and sparse counts give the same sets, with no value in two", {
  set.seed(1)
  counts <- matrix(rpois(200 * 30, rep(c(0.02, 0.1, 3), each = 200)), 200)
  nodes <- as.character(1:200)
  sets <- attribute_sets(counts, nodes)
  sparse <- Matrix::Matrix(counts, sparse = TRUE)
  expect_equal(attribute_sets(sparse, nodes), sets)
  expect_equal(attribute_sets(methods::as(sparse, "TsparseMatrix"), nodes), sets)
  column <- sets$coding$column[pin_edges(sets)]
  cells <- (column - 1) * 200 + sets$pins
  expect_true(all(counts[cells] > 0) && !anyDuplicated(cells))
  # Rare columns keep nearly all their cells, and common ones their higher counts.
  common <- col(counts) %% 3 == 0
  expect_gt(sum(!common[cells]), 0.8 * sum(counts[!common] > 0))
  expect_gt(mean(counts[cells[common[cells]]]), mean(counts[common & counts > 0]) + 0.5)
  flag <- cbind(x = c(TRUE, FALSE, NA, TRUE))
  expect_equal(unname(sets_by_value(flag, letters[1:4])), list(c("a", "d"), "b"))
})

test_that("wrong attributes get an error that names the cause", {
  h <- as_hypergraph(list(c("a", "b"), c("b", "c")))
  refused <- function(attributes, cause) {
    expect_error(find_communities(h, attributes = attributes), cause,
                 class = "hypercomm_error_attributes")
  }
  refused(data.frame(x = 1:2), "2 rows")
  refused(matrix(1, 4, 2), "4 rows")
  refused(data.frame(x = 1:3, row.names = c("a", "b", "{z}")), "unknown nodes.*z")
  refused(data.frame(node = letters[1:4], x = 1:4), "list all nodes")
  refused(data.frame(node = c("a", "b"), x = 1:2), "no entry")
  refused(data.frame(node = c("a", "b", "b"), x = 1:3), "twice")
  refused(data.frame(size = c(1, -Inf, 2)), "size.* is infinite in row 2")
  refused(cbind(u = 1, v = c(1, 2, Inf)), "v.* is infinite in row 3")
  refused(Matrix::sparseMatrix(3, 2, x = -1), "negative")
  refused(data.frame(x = I(list(1, 2, 3))), "one value for each node")
  refused(data.frame(node = c("a", "b", "c")), "no column")
  refused(list(1, 2, 3), "data frame or a matrix")
  expect_error(find_communities(h, "leiden", attributes = data.frame(x = 1:3)), "does not use")
})

test_that("the summary says which attributes matter, and which values mark a community", {
  h <- seeded_dchsbm(3)
  z <- unname(ground_truth(h))
  known <- data.frame(noise = sample(letters[1:4], 300, TRUE),
                      kind = LETTERS[ifelse(runif(300) < 0.8, z, sample(z))])
  known$kind[1:30] <- NA
  fit <- find_communities(h, attributes = known)
  found <- summary(fit)
  expect_output(print(found), "Values that mark a community")
  expect_equal(found$attributes$attribute, c("kind", "noise"))
  expect_gt(found$attributes$strength[[1]], 0.3)
  expect_lt(found$attributes$strength[[2]], 0.03)
  shares <- prop.table(table(fit$membership, known$kind), 1)
  expect_equal(found$markers$value, LETTERS[max.col(shares)])
  expect_equal(found$markers$inside, unname(apply(shares, 1, max)))
})

test_that("counts of noise do not hide a small community", {
  cell <- subset(hypergraph_scenarios(), n == 500 & family == "C-hsbm")[1L, ]
  for (seed in c(3, 11)) {
    h <- sample_scenario(cell, seed)
    set.seed(seed)
    noise <- matrix(stats::rpois(60 * 500, 0.08), 500)
    expect_identical(find_communities(h, attributes = noise)$k, 3L)
  }
})
