test_that("tables read the same however they were saved", {
  links <- data.frame(row = c("007", "NA", "NA"), column = c("7", "7", "x y"), w = c(1.5, 2, 1))
  clean <- as_bipartite_network(links, weights = "w")
  saved <- c(
    "plant,bee,n\n007,7,1.5\nNA,7,2\nNA,x y,1\n",
    "\ufeffPlant;Bee;N\r\n007;7;1,5\r\n;;\r\nNA;7;2\r\nNA;x y;1",
    "Survey of June, 2020\n\nplant\tbee\tn\n007\t7\t1.5\nNA\t7\t2\n\nNA\tx y\t1",
    "Survey,,,\n,,,\nplant,bee,n,\n007, 7 ,1.5,\nNA,7,1,\nNA,7,1,\nNA,\"x y\",1,",
    "\"\",\"plant\",\"bee\",\"n\"\n\"1\",\"007\",7,1.5\n\"2\",\"NA\",7,2\n\"3\",\"NA\",\"x y\",1",
    "plant bee n\n1 007 7 1.5\n2 NA 7 2\n3 NA \"x y\" 1",
    "n,column,row\n1.5,7,007\n2,7,NA\n1,x y,NA"
  )
  for (text in saved) expect_identical(quiet(read_web(text, weights = "n")), clean, label = text)
  expect_identical(quiet(read_web("a,b,n\nx,y,5", weights = 1))$weights, 1)
  expect_identical(read_web("row,column,Weight\nx,y,5")$weights, 5)
  expect_identical(spelling(read_text("b,i\n1,x\n1,y", "t.csv", node = "i")), "xy")
})

test_that("a table's header is not lost or taken for data", {
  expect_length(read_web("1,1\n1,2\n2,3")$pins, 3L)
  expect_cause(read_web("a,x\na,y\nb,y"), "header = FALSE", "ambiguous")
  expect_length(read_web("a,x\na,y\nb,y", header = FALSE)$pins, 3L)
  expect_cause(read_web("row,column\na,x\nrow,column\nb,y"), "line 3", "ambiguous")
})

test_that("faults in tables name their line", {
  expect_cause(read_web("Title\n\nrow,column\na,x\n\nb,\nc,x"), "line 6 is missing")
  expect_cause(read_web("row,column\na,x\nLi, A,x\nb,y"), "Line 3 has more fields")
  expect_cause(read_web("row,column,weight\na,x,1\nb,x,many"), "line 3, not \"many\"")
  expect_cause(read_web("row,column,weight\na,x,-1"), "line 2 is -1")
  long <- c("Title", "row,column", rep("a,x", 5000), "Li, A,x", rep("a,x", 5000))
  expect_cause(read_web(long), "Line 5003 has more fields")
  expect_cause(read_web(c(strrep(",a", 2e4), rep("p,1", 2e4))), "cells", "limit")
  thousands <- "row\tcolumn\tweight\na\tx\t1,234"
  expect_cause(read_web(thousands), "decimals or thousands", "ambiguous")
  expect_identical(read_web(thousands, dec = ",")$weights, 1.234)
})

test_that("matrices read the same however they were saved", {
  clean <- rbind(p = c(W = 1.5, X = 0, Y = 0), q = c(0, 2, 0), r = 0)
  saved <- c(
    ",W,X,Y\np,1.5,0,0\nq,0,2,0\nr,0,0,0", "\ufeffPlant;W;X;Y\r\np;1,5;;\r\nq;;2\r\nr;;;\r\n",
    "My web\n\n\"\",\" W \",X ,Y,\n p,1.5,0,0,\n,,,,\nq\u00a0,0,2,0,\nr,0,0,0,",
    "W\tX\tY\np\t1.5\t0\t0\nq\t0\t2\t0\nr\t0\t0\t0", "\tW\tX\tY\np\t1.5\t\t\nq\t\t2\t\nr\t\t\t",
    ",W,X,Y,Num. of hosts sampled\np,1.5,0,0,9\nq,0,2,0,9\nr,0,0,0,9\nAbundance\",4,5,6,NA",
    "\"\",\"Number of flowers\",W,X,Y\n\"Abundance\"\"\",0,4,5,6\np,9,1.5,0,0\nq,9,0,2,0\nr,9,0,0,0"
  )
  for (text in saved) expect_identical(dense(quiet(read_web(text))), clean, label = text)
  expect_message(read_web(saved[[6]]), "2 rows or columns of totals")
  expect_identical(spelling(read_text(",e,f\na,1,0\nb,1,1", "m.csv")), c("ab", "b"))
  bare <- quiet(read_web("1,0\n2,1", format = "matrix"))
  expect_equal(unname(dense(bare)), rbind(1:0, 2:1))
})

test_that("faults in matrices name their cell", {
  expect_cause(read_web(",W,X\np,1,NA\nq,0,1"), "row \"p\", column \"X\" on line 2")
  expect_cause(read_web(",W,X\np,1,0\nq,-2,1"), "row \"q\", column \"W\" on line 3")
  expect_cause(read_web(",W,X\np,1,?\nq,0,1"), "row \"p\", column \"X\"")
  expect_cause(read_web("plant,W,X,Y\n,kg,kg,g\np,1,0,2", format = "matrix"), "line 2")
  expect_cause(read_web(",W,X\np,\"1,250\",0.5"), "decimals or thousands")
  expect_cause(read_web(",W,X\np,1,0\n\"q,1,0\nr,1,1"), "line 3, a quote is never closed")
  expect_cause(read_web(c(charToRaw(",W,X\np,1,0\n"), as.raw(0xe9), charToRaw(",1,1"))), "line 3")
  expect_cause(read_web(",W,W\np,1,0"), "\"W\" is duplicated")
  expect_cause(read_web(",W,X\np,1,0\n,1,0"), "line 3")
})

test_that("HIF gives weights, isolated nodes and empty hyperedges", {
  json <- '{"type": "directed", "nodes": [{"node": "z"}],
    "edges": [{"edge": "e", "weight": 2, "attrs": {"weight": 9}},
              {"edge": 5, "attrs": {"weight": -3}}, {"edge": "none", "attrs": {"weight": "?"}}],
    "incidences": [{"edge": "e", "node": 100000, "weight": 4}, {"edge": 5, "node": "a"},
                   {"edge": "e", "node": 9007199254740993}]}'
  expect_message(h <- read_text(json), "undirected")
  expect_identical(h$nodes, c("z", "100000", "a", "9007199254740993"))
  expect_identical(weights(h), c(e = 2, "5" = -3, none = 1))
  expect_identical(edge_sizes(h), c(2L, 1L, 0L))
  expect_identical(quiet(read_web(json))$weights, c(8, 2, -3))
  expect_error(find_communities(h), "negative", class = "hypercomm_error")
})

test_that("HIF that breaks the schema is refused with the cause", {
  faults <- c(
    "[]" = "top level", "{}" = "incidences", '{"incidences": {}}' = "array",
    '{"incidences": [3]}' = "not an object", '{"incidences": [{"edge": 1}]}' = "field \"node\"",
    '{"incidences": [{"edge": 1, "node": null}]}' = "string or an integer",
    '{"incidences": [{"edge": 1, "node": 1.5}]}' = "1.5", '{\n"incidences": [}\n' = "line 2",
    '{"incidences": [{"edge": 1, "node": 1, "{x}": 1}]}' = "unknown field"
  )
  for (json in names(faults)) expect_cause(read_text(json, "a.json"), faults[[json]], "file")
})

test_that("the standard's own files are read or refused as it says", {
  folder <- shared_file("data", "hif")
  good <- Sys.glob(file.path(folder, c("compliant/*", "diseasome.json", "lesmis.hif.json")))
  expect_length(good, 17L)
  for (file in good) expect_s3_class(quiet(read_hypergraph(file)), "hypercomm_hypergraph")
  bad <- dir(file.path(folder, "non-compliant"), full.names = TRUE)
  expect_length(bad, 16L)
  for (file in bad) expect_cause(read_hypergraph(file), "field|must")
})

test_that("Web of Life's measures are no species, wherever it has them", {
  body <- c("\"p\",22,1,0", "\"q\",57,2,3")
  tops <- list(
    c("\"\",\"Numbers of flowers\",\"W\",\"X\"", "\"Frequency of occurrences\",\"#\",86.923,7.5"),
    c("\"\",\"Abundance\",\"W\",\"X\"", "Number of droppings analysed\",0,200,86"),
    "\"\",\"Num. of hosts sampled\",\"W\",\"X\""
  )
  for (top in tops) {
    expect_message(web <- read_web(c(top, body)), "Dropped")
    expect_identical(dense(web), rbind(p = c(W = 1, X = 0), q = 2:3))
  }
})

test_that("the corner of a matrix says how many rows and columns hold names", {
  sheet <- c(",,Aster,Aster", ",,alpinus,amellus", "Apis,mellifera,5,0", "Bombus,,0,3")
  clean <- rbind("Apis mellifera" = c("Aster alpinus" = 5, "Aster amellus" = 0), Bombus = c(0, 3))
  expect_identical(dense(read_web(sheet)), clean)
  expect_cause(read_web(replace(sheet, 1, ",,Aster,")), "merged cells")
  expect_cause(read_web(replace(sheet, 4, ",cerana,0,3")), "line 4.*merged cells")
  bare <- read_web("P,Q,R\n1,0,2\n1,1,0\n0,0,4", format = "matrix")
  expect_identical(dimnames(dense(bare)), list(paste(1:3), c("P", "Q", "R")))
  sites <- "site,Q,R\n7,0,2\n8,1,0"
  expect_identical(
    offered(read_web(sites, format = "matrix")), list(list(row = "site"), list(row = FALSE))
  )
  expect_identical(read_web(sites, format = "matrix", row = "site")$rows, c("7", "8"))
  expect_identical(sum(read_web(sites, format = "matrix", row = FALSE)$weights), 18)
})

test_that("a matrix is found below titles and comments, and beside row numbers and words", {
  clean <- rbind(p = c(W = 1.5, X = 0, Y = 5), q = c(0, 3, 2), r = c(0, 12, 0))
  body <- c("p,1.5,0,5", "q,0,3,2", "r,0,12,0")
  tops <- list(
    c("Host,Bees,,", "plant,W,X,Y"), c("Site,Meadow,June", "\"plant\nname\",W,X,Y"),
    c("# by us, in June", "#id,W,X,Y", "# wet"), "# plant,W,X,Y", c(",Survey,,", ",W,X,Y")
  )
  for (top in tops) expect_identical(dense(quiet(read_web(c(top, body, "", "A note")))), clean)
  wide <- data.frame(plant = rownames(clean), clean, row.names = c(7, 2, 30))
  for (save in list(utils::write.csv, utils::write.csv2, utils::write.table)) {
    expect_identical(dense(quiet(read_bipartite(saved(save, wide)))), clean)
  }
  noted <- paste0(c("plant,W,X,Y", body), ",", c("family", "Rosaceae", "Rosaceae", "Poaceae"))
  expect_identical(dense(quiet(read_web(noted, format = "matrix", row = "plant"))), clean)
  web <- read_web(noted, labels = list(rows = "family"))
  expect_identical(ground_truth(web)$rows, c(p = "Rosaceae", q = "Rosaceae", r = "Poaceae"))
  flags <- structure(clean > 0, dimnames = list(c("p", "say \"hi\"", "r"), colnames(clean)))
  expect_identical(dense(read_bipartite(saved(utils::write.table, flags))), flags + 0)
  expect_identical(quiet(read_web(",W,X\np,1,\n\nq,,"))$rows, c("p", "q"))
})

test_that("a table's last row is a total only if its label and its weight agree", {
  links <- c("plant,bee,weight", "a,x,1", "a,y,2", "b,x,3")
  expect_identical(quiet(read_web(c(links, "Total,,6")))$rows, c("a", "b"))
  expect_identical(read_web(c(links, "Total,x,5"))$rows, c("a", "b", "Total"))
  expect_identical(read_web(c(links, "c,x,6"))$rows, c("a", "b", "c"))
})

test_that("a file of categories gives what its data frame gives", {
  answers <- data.frame(
    colour = c("red", "red", NA, "blue"), legs = c(2, 10, 10, 2), kind = c("x", "x", "y", "y"),
    row.names = c("ann", "bob", "cy", "di")
  )
  for (save in list(utils::write.csv, utils::write.csv2)) {
    expect_identical(
      quiet(read_hypergraph(saved(save, answers), categorical = TRUE, labels = "kind")),
      quiet(as_hypergraph(answers, categorical = TRUE, labels = "kind"))
    )
  }
  headless <- "red,big\nred,small\nblue,big"
  expect_cause(read_text(headless, categorical = TRUE), "header = FALSE", "ambiguous")
  expect_length(read_text(headless, categorical = TRUE, header = FALSE)$nodes, 3L)
})

test_that("a first column of ids is not taken for row numbers", {
  links <- c("X,Y,weight", "1,a,3", "2,b,4", "2,a,1")
  expect_identical(dense(read_web(links)), rbind("1" = c(a = 3, b = 0), "2" = c(1, 4)))
  expect_identical(read_web(links[1:3], row = "X", column = "Y")$rows, c("1", "2"))
  expect_identical(quiet(read_web(c("X,row,column", "1,a,u", "2,b,u")))$rows, c("a", "b"))
  expect_error(read_web(c(",s1,s2", "Poa,2a,1", "Carex,r,3")), class = "hypercomm_error_ambiguous")
})
