test_that("Pajek's two-mode files read in each of their forms", {
  clean <- rbind("ann lee" = c(chess = 1, choir = 0), bob = c(1, 1), cy = c(0, 1))
  top <- c("*Vertices 5 3", "1 \"ann lee\" 0.1 0.2", "2 bob", "3 \"cy\"", "4 \"chess\"", "5 choir")
  links <- c("1 4", "2 4", "2 5", "3 5")
  saved <- list(
    c(top, "*Edges", links), c("% note", "*Network clubs", tolower(top), "*ARCS", "*edges", links),
    c(top, "*Arcs", links, "4 1", "4 2", "5 2", "5 3"), c(top, "*Edgeslist", "1 4", "2 4 5", "3 5"),
    c(top, "*Matrix", "1 0", "1 1", "0 1"), c(top, "*Edges :1 \"Yes\"", "*Edges :2 \"No\"", links),
    c(top, "*Edges", links, "*Partition sides", "*Vertices 5", 1, 1, 1, 2, 2, "*Vector v")
  )
  for (text in saved) expect_identical(dense(quiet(read_web(text, "clubs"))), clean)
  expect_identical(dense(read_text(saved[[1]], "a.net")), clean)
  expect_identical(read_web(c(top, "*Edges", "4 1 2.5 c Blue"))$weights, 2.5)
  expect_cause(read_web(c(top, "*Edges", "1 2")), "line 8 joins")
  expect_cause(read_web(c(top, "*Edges", "1 6")), "line 8, vertex 6")
  expect_cause(read_web(c("*Vertices 5", top[-1])), "not two-mode")
  expect_cause(read_web(c(top, "*Matrix", "1 0")), "2 cells for 3 rows")
  expect_cause(read_web("*Vertices 2000000000 3"), "limit", "limit")
})

test_that("the relations and the networks of a Pajek file are never added together", {
  top <- c("*Vertices 4 2", "1 a", "2 b", "3 x", "4 y")
  files <- list(
    c(top, "*Edges :1 \"Yes\"", "1 3", "2 4", "*Edges :2 \"No\"", "1 4", "2 3"),
    c("*Network Yes", top, "*Matrix", "1 0", "0 1", "*Network No", top, "*Arcs", "1 4", "2 3")
  )
  for (text in files) {
    expect_identical(offered(read_web(text, "a.paj")), list(list(relation = 1), list(relation = 2)))
    expect_identical(read_web(text, "a.paj", relation = 1)$pins, 1:2)
    expect_identical(read_web(text, "a.paj", relation = "No")$pins, 2:1)
    expect_cause(read_web(text, "a.paj", relation = "Maybe"), "\"Yes\" and \"No\"")
  }
})
